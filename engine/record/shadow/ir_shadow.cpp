#include "engine/record/shadow/ir_shadow.h"

#include "engine/record/shadow/describe_ir.h"
#include "engine/record/shadow/fingerprint.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

namespace cglens::record {
namespace {

/// All that a user's text says of the value.
std::uint64_t nameOf(const llvm::Value &value) {
  return Fingerprint().add(value.getType(), value.getName()).value();
}

} // namespace

void IrShadow::Watch::deleted() {
  // The value is half destroyed: only its address may be used.
  const llvm::Value *value = getValPtr();
  if (const auto block = shadow_.blocks_.find(static_cast<const llvm::BasicBlock *>(value));
      block != shadow_.blocks_.end()) {
    shadow_.erased_.push_back(block->second.id);
    shadow_.blocks_.erase(block);
  } else if (const auto item = shadow_.items_.find(static_cast<const llvm::Instruction *>(value));
             item != shadow_.items_.end()) {
    if (const auto owner = shadow_.blocks_.find(item->second.block); owner != shadow_.blocks_.end())
      owner->second.stale = true;
    shadow_.items_.erase(item);
  }
  CallbackVH::deleted();
}

trace::BlockId IrShadow::idOf(const llvm::BasicBlock *block) const {
  const auto known = blocks_.find(block);
  return known != blocks_.end() ? known->second.id : trace::BlockId();
}

trace::InstructionId IrShadow::idOf(const llvm::Instruction *instruction) const {
  return items_.lookup(instruction).id;
}

void IrShadow::readLayout(Observation &observation) {
  std::vector<trace::BlockId> layout;
  for (const llvm::BasicBlock &block : function_) {
    KnownBlock &known = blocks_[&block];
    const bool isNew = !known.id;
    if (isNew) {
      known.id = tables_.newBlock();
      watches_.emplace_back(*this, &block);
    }
    if (const auto name = nameOf(block); std::exchange(known.name, name) != name || isNew) {
      known.stale = true;
      renamed_.insert(&block);
    }
    layout.push_back(known.id);
  }
  // A block that has left the function is gone, as far as the function is concerned.
  if (blocks_.size() != layout.size()) {
    for (auto &[block, known] : llvm::make_early_inc_range(blocks_))
      if (block->getParent() != &function_) {
        erased_.push_back(known.id);
        blocks_.erase(block);
      }
  }
  observation.erased = std::exchange(erased_, {});
  std::ranges::sort(observation.erased);
  if (layout != layout_)
    observation.layout = layout_ = std::move(layout);
}

void IrShadow::identify(const llvm::BasicBlock &block, KnownBlock &known,
                        std::vector<Item> &changed) {
  for (const Printed &printed : known.code) {
    KnownItem &item = items_[printed.item];
    const auto *instruction = llvm::dyn_cast<const llvm::Instruction *>(printed.item);
    const std::uint64_t name = instruction != nullptr
                                   ? nameOf(*instruction)
                                   : subjectOf(*llvm::cast<const llvm::DbgRecord *>(printed.item));
    const bool isNew = !item.id || (instruction == nullptr && item.name != name);
    if (isNew)
      item.id = tables_.newInstruction();
    if (isNew && instruction != nullptr)
      watches_.emplace_back(*this, instruction);
    if ((isNew || item.name != name) && instruction != nullptr)
      renamed_.insert(instruction);
    if (isNew || item.fingerprint != printed.fingerprint)
      changed.push_back(printed.item);
    item = {item.id, printed.fingerprint, name, &block};
  }
}

// A fingerprint holds its operands' addresses, which tell nothing of a new name, nor of a new
// value at an old address.
void IrShadow::addUsersOfRenamed(std::vector<Item> &changed) {
  if (renamed_.empty())
    return;
  const llvm::DenseSet<Item> listed(changed.begin(), changed.end());
  for (const llvm::BasicBlock &block : function_) {
    KnownBlock &known = blocks_[&block];
    for (const Printed &printed : known.code) {
      const auto *instruction = llvm::dyn_cast<const llvm::Instruction *>(printed.item);
      const auto operands = instruction != nullptr
                                ? operandsOf(*instruction)
                                : operandsOf(*llvm::cast<const llvm::DbgRecord *>(printed.item));
      if (llvm::any_of(operands,
                       [&](const llvm::Value *used) { return renamed_.contains(used); }) &&
          !listed.contains(printed.item)) {
        changed.push_back(printed.item);
        known.stale = true;
      }
    }
  }
  renamed_.clear();
}

trace::Block IrShadow::describe(const llvm::BasicBlock &block) const {
  trace::Block header{.id = idOf(&block), .label = tidy(block.getName())};
  if (const llvm::Instruction *terminator = block.getTerminator())
    for (const llvm::BasicBlock *successor : llvm::successors(terminator))
      if (const trace::BlockId id = idOf(successor))
        header.successors.push_back({id});
  header.landingPad = llvm::any_of(block, [](const auto &one) { return one.isEHPad(); });
  return header;
}

Observation IrShadow::read() {
  Observation observation{.level = trace::Level::Ir};
  readLayout(observation);

  std::vector<Item> changed;
  for (const llvm::BasicBlock &block : function_) {
    scratch_.clear();
    for (const llvm::Instruction &instruction : block) {
      for (const llvm::DbgRecord &record : instruction.getDbgRecordRange())
        scratch_.push_back({&record, fingerprint(record)});
      scratch_.push_back({&instruction, fingerprint(instruction)});
    }
    KnownBlock &known = blocks_[&block];
    if (!known.stale && known.code == scratch_)
      continue;
    known.stale = true;
    known.code = scratch_;
    identify(block, known, changed);
  }
  addUsersOfRenamed(changed);

  for (const llvm::BasicBlock &block : function_) {
    KnownBlock &known = blocks_[&block];
    if (!std::exchange(known.stale, false))
      continue;
    std::vector<trace::InstructionId> code;
    code.reserve(known.code.size());
    for (const Printed &printed : known.code)
      code.push_back(items_.lookup(printed.item).id);
    observation.blocks.push_back({known.id, describe(block), std::nullopt, std::move(code)});
  }
  if (observation.blocks.empty() && !observation.layout)
    return observation;

  slots_.forget();
  const IrDescriber describer{function_, *this, tables_, slots_};
  for (const Item item : changed) {
    const auto *instruction = llvm::dyn_cast<const llvm::Instruction *>(item);
    observation.instructions
        .emplace_back(instruction != nullptr
                          ? describer.describe(*instruction)
                          : describer.describe(*llvm::cast<const llvm::DbgRecord *>(item)))
        .id = items_.lookup(item).id;
  }
  observation.facts = {.unnamedArguments = static_cast<std::uint32_t>(llvm::count_if(
                           function_.args(), [](const auto &one) { return !one.hasName(); })),
                       .ssa = true};
  return observation;
}

} // namespace cglens::record
