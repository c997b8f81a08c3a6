// What a function's IR was at the last look, and the lasting id of each block and instruction.
//
// Debug records count as instructions: they have a place in their block, and they come and go.
#pragma once

#include "engine/edits/observation.h"
#include "engine/record/shadow/function_tables.h"
#include "engine/record/shadow/slots.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/ValueHandle.h>

#include <deque>
#include <unordered_map>

namespace cglens::record {

class IrShadow {
public:
  IrShadow(const llvm::Function &function, FunctionTables &tables, Slots &slots)
      : function_(function), tables_(tables), slots_(slots) {}

  /// Unless `everything` is asked for, a large function is read only where an edit can be told
  /// without reading: see `isIntact`. An operand that is changed in place elsewhere waits until
  /// then.
  edits::Observation read(bool everything);
  /// Its uses are about to be changed.
  void touchUsers(const llvm::Value &value);

  /// None for what the shadow has not seen.
  trace::BlockId idOf(const llvm::BasicBlock *block) const;
  trace::InstructionId idOf(const llvm::Instruction *instruction) const;

private:
  using Item = llvm::PointerUnion<const llvm::Instruction *, const llvm::DbgRecord *>;
  struct Printed {
    Item item;
    std::uint64_t fingerprint = 0;
    bool operator==(const Printed &) const = default;
  };
  struct KnownItem {
    trace::InstructionId id;
    std::uint64_t fingerprint = 0;
    std::uint64_t name = 0; ///< For a debug record its variable, as no handle tells of its end.
    const llvm::BasicBlock *block = nullptr;
    std::size_t look = 0; ///< The last at which it had changed.
  };
  struct KnownBlock {
    trace::BlockId id;
    std::uint64_t name = 0;
    std::vector<Printed> code;
    std::uint64_t outline = 0;
    bool stale = true;    ///< It is to be read, and described.
    bool touched = false; ///< It is to be read.
  };
  /// Tells the shadow when LLVM deletes a value, as its address will be used again.
  class Watch final : public llvm::CallbackVH {
  public:
    Watch(IrShadow &shadow, const llvm::Value *value) : CallbackVH(value), shadow_(shadow) {}
    void deleted() override;

  private:
    IrShadow &shadow_;
  };

  void readLayout(edits::Observation &observation);
  void identify(const llvm::BasicBlock &block, KnownBlock &known, std::vector<Item> &changed);
  bool isIntact(const llvm::BasicBlock &block, const KnownBlock &known) const;
  void readBlock(const llvm::BasicBlock &block, KnownBlock &known, std::vector<Item> &changed);
  void touchUsersOfRenamed();
  trace::Block describe(const llvm::BasicBlock &block) const;

  const llvm::Function &function_;
  FunctionTables &tables_;
  Slots &slots_;
  std::unordered_map<const llvm::BasicBlock *, KnownBlock> blocks_;
  /// As at the last look. Emptied when a block is deleted.
  std::vector<std::pair<const llvm::BasicBlock *, KnownBlock *>> laidOut_;
  std::size_t looks_ = 0;
  llvm::DenseMap<Item, KnownItem> items_;
  std::deque<Watch> watches_;
  std::vector<trace::BlockId> layout_;
  std::vector<trace::BlockId> erased_;
  std::vector<const llvm::Value *> renamed_; ///< New or renamed in this look.
  std::vector<Printed> scratch_;
};

} // namespace cglens::record
