// Hands out a function's ids, and writes each scope, variable and mask the first time it is met.
#pragma once

#include "engine/trace/writer.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include <map>

namespace cglens::record {

class FunctionTables {
public:
  FunctionTables(trace::Writer &writer, trace::FunctionId function)
      : writer_(writer), function_(function) {}

  trace::BlockId newBlock() { return trace::BlockId(blocks_++); }
  trace::InstructionId newInstruction() { return trace::InstructionId(instructions_++); }
  trace::NodeId newNode() { return trace::NodeId(nodes_++); }
  trace::RegionId newRegion() { return trace::RegionId(regions_++); }

  trace::Location location(const llvm::DILocation *location);
  trace::VariableId variable(const llvm::DILocalVariable &variable,
                             const llvm::DILocation *inlinedAt);
  trace::DebugValue debugValue(const llvm::DILocalVariable &variable,
                               const llvm::DIExpression &expression,
                               const llvm::DILocation *location, bool indirect);
  std::size_t mask(llvm::ArrayRef<std::uint32_t> words);

private:
  trace::ScopeId scope(const llvm::DILocalScope *scope, const llvm::DILocation *inlinedAt);

  template <class Node> using Inlined = std::pair<const Node *, const llvm::DILocation *>;

  trace::Writer &writer_;
  trace::FunctionId function_;
  std::size_t blocks_ = 0;
  std::size_t instructions_ = 0;
  std::size_t nodes_ = 0;
  std::size_t regions_ = 0;
  llvm::DenseMap<Inlined<llvm::DILocalScope>, trace::ScopeId> scopes_;
  llvm::DenseMap<Inlined<llvm::DILocalVariable>, trace::VariableId> variables_;
  std::map<std::vector<std::uint32_t>, std::size_t> masks_;
};

} // namespace cglens::record
