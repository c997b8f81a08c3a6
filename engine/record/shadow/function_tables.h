// Hands out a function's ids, and writes each scope, variable, mask and set of lanes the first time
// it is met.
#pragma once

#include "engine/record/writer_thread.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include <map>

namespace llvm {
class TargetRegisterClass;
class TargetRegisterInfo;
} // namespace llvm

namespace cglens::record {

class FunctionTables {
public:
  FunctionTables(WriterThread &writer, trace::FunctionId function)
      : writer_(writer), function_(function) {}

  trace::BlockId newBlock() { return trace::BlockId(blocks_++); }
  trace::InstructionId newInstruction() { return trace::InstructionId(instructions_++); }
  trace::NodeId newNode() { return trace::NodeId(nodes_++); }
  trace::RegionId newRegion() { return trace::RegionId(regions_++); }
  trace::RegionId nextRegion() const { return trace::RegionId(regions_); }

  trace::Location location(const llvm::DILocation *location);
  trace::VariableId variable(const llvm::DILocalVariable &variable,
                             const llvm::DILocation *inlinedAt);
  trace::DebugValue debugValue(const llvm::DILocalVariable &variable,
                               const llvm::DIExpression &expression,
                               const llvm::DILocation *location, bool indirect);
  std::size_t mask(llvm::ArrayRef<std::uint32_t> words);
  /// Of a part of a register of that class. Absent if the class has only one lane.
  std::optional<std::uint32_t> lanes(const llvm::TargetRegisterClass &members, unsigned subRegister,
                                     const llvm::TargetRegisterInfo &registers);
  /// A number from 1 for what a memory operand points at.
  std::uint32_t pointer(const void *pointee) {
    return pointers_.try_emplace(pointee, pointers_.size() + 1).first->second;
  }

private:
  trace::ScopeId scope(const llvm::DILocalScope *scope, const llvm::DILocation *inlinedAt);

  template <class Node> using Inlined = std::pair<const Node *, const llvm::DILocation *>;

  WriterThread &writer_;
  trace::FunctionId function_;
  std::size_t blocks_ = 0;
  std::size_t instructions_ = 0;
  std::size_t nodes_ = 0;
  std::size_t regions_ = 0;
  llvm::DenseMap<Inlined<llvm::DILocalScope>, trace::ScopeId> scopes_;
  llvm::DenseMap<Inlined<llvm::DILocalVariable>, trace::VariableId> variables_;
  std::map<std::vector<std::uint32_t>, std::size_t> masks_;
  llvm::DenseMap<std::pair<const void *, unsigned>, std::optional<std::uint32_t>> lanesByPart_;
  std::vector<trace::Lanes> lanes_;
  llvm::DenseMap<const void *, std::uint32_t> pointers_;
};

} // namespace cglens::record
