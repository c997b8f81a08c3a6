#include "engine/record/shadow/ir_shadow.h"

#include "engine/record/shadow/describe_ir.h"
#include "engine/record/shadow/fingerprint.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>

namespace cglens::record {
namespace {

/// All that a user's text says of the value.
std::uint64_t nameOf(const llvm::Value &value) {
  return Fingerprint().add(value.getType(), value.getName()).value();
}

/// Calls `visit` with each instruction and debug record whose text names the value.
template <class Visit> void forEachUser(const llvm::Value &value, Visit visit) {
  for (const llvm::User *user : value.users())
    if (const auto *instruction = llvm::dyn_cast<llvm::Instruction>(user))
      visit(instruction);
  if (const auto *block = llvm::dyn_cast<llvm::BasicBlock>(&value);
      block != nullptr && block->getTerminator() != nullptr)
    for (const llvm::BasicBlock *successor : llvm::successors(block))
      for (const llvm::Instruction &phi :
           successor != nullptr && !successor->empty()
               ? successor->phis()
               : llvm::make_range<llvm::BasicBlock::const_phi_iterator>(nullptr, nullptr))
        visit(&phi);
  auto *local = value.isUsedByMetadata()
                    ? llvm::LocalAsMetadata::getIfExists(const_cast<llvm::Value *>(&value))
                    : nullptr;
  if (local == nullptr)
    return;
  for (const llvm::DbgRecord *record : local->getAllDbgVariableRecordUsers())
    visit(record);
  for (llvm::Metadata *list : local->getAllArgListUsers())
    for (const llvm::DbgRecord *record :
         llvm::cast<llvm::DIArgList>(list)->getAllDbgVariableRecordUsers())
      visit(record);
}

/// What is cheap to tell of a block: its ends, its length, its edges, and where its PHIs take from.
std::uint64_t outlineOf(const llvm::BasicBlock &block) {
  Fingerprint print;
  if (block.empty())
    return print.value();
  print.add(&block.front(), &block.back(), block.back().Order);
  for (const llvm::Instruction &phi : block) {
    if (!llvm::isa<llvm::PHINode>(phi))
      break;
    for (const llvm::BasicBlock *source : llvm::cast<llvm::PHINode>(phi).blocks())
      print.add(source);
  }
  if (block.back().isTerminator())
    for (const llvm::Value *operand : block.back().operand_values())
      print.add(operand);
  return print.value();
}

} // namespace

void IrShadow::Watch::deleted() {
  // The value is half destroyed: only its address may be used.
  const llvm::Value *value = getValPtr();
  if (const auto block = shadow_.blocks_.find(static_cast<const llvm::BasicBlock *>(value));
      block != shadow_.blocks_.end()) {
    shadow_.erased_.push_back(block->second.id);
    shadow_.blocks_.erase(block);
    shadow_.laidOut_.clear();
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

void IrShadow::readLayout(edits::Observation &observation) {
  std::vector<trace::BlockId> layout;
  layout.reserve(layout_.size());
  for (const llvm::BasicBlock &block : function_) {
    if (layout.size() == laidOut_.size())
      laidOut_.emplace_back();
    if (laidOut_[layout.size()].first != &block)
      laidOut_[layout.size()] = {&block, &blocks_[&block]};
    KnownBlock &known = *laidOut_[layout.size()].second;
    const bool isNew = !known.id;
    if (isNew) {
      known.id = tables_.newBlock();
      watches_.emplace_back(*this, &block);
    }
    if (const auto name = nameOf(block); std::exchange(known.name, name) != name || isNew) {
      known.stale = true;
      renamed_.push_back(&block);
    }
    layout.push_back(known.id);
  }
  // A block that has left the function is gone, as far as the function is concerned.
  laidOut_.resize(layout.size());
  if (blocks_.size() != layout.size())
    std::erase_if(blocks_, [&](const auto &entry) {
      if (entry.first->getParent() != &function_)
        erased_.push_back(entry.second.id);
      return entry.first->getParent() != &function_;
    });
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
      renamed_.push_back(instruction);
    const bool hasChanged = isNew || item.fingerprint != printed.fingerprint;
    if (hasChanged)
      changed.push_back(printed.item);
    if (item.block != &block && !isNew)
      if (const auto former = blocks_.find(item.block); former != blocks_.end())
        former->second.touched = true;
    item = {item.id, printed.fingerprint, name, &block, hasChanged ? looks_ : item.look};
  }
}

void IrShadow::touchUsers(const llvm::Value &value) {
  forEachUser(value, [&](Item user) {
    if (const auto block = blocks_.find(items_.lookup(user).block); block != blocks_.end())
      block->second.touched = true;
  });
}

// LLVM withdraws its numbering of a block's instructions when one is put in, and a handle tells
// when one is deleted.
bool IrShadow::isIntact(const llvm::BasicBlock &block, const KnownBlock &known) const {
  constexpr std::size_t Large = 400;
  return items_.size() > Large && !known.stale && !known.touched && block.isInstrOrderValid() &&
         outlineOf(block) == known.outline;
}

void IrShadow::readBlock(const llvm::BasicBlock &block, KnownBlock &known,
                         std::vector<Item> &changed) {
  scratch_.clear();
  for (const llvm::Instruction &instruction : block) {
    for (const llvm::DbgRecord &record : instruction.getDbgRecordRange())
      scratch_.push_back({&record, fingerprint(record)});
    scratch_.push_back({&instruction, fingerprint(instruction)});
  }
  known.touched = false;
  if (!block.isInstrOrderValid())
    const_cast<llvm::BasicBlock &>(block).renumberInstructions();
  known.outline = outlineOf(block);
  if (!known.stale && known.code == scratch_)
    return;
  known.stale = true;
  known.code = scratch_;
  identify(block, known, changed);
  if (block.getTerminator() != nullptr) // Their PHIs may have been changed to match.
    for (const llvm::BasicBlock *successor : llvm::successors(&block))
      if (const auto next = blocks_.find(successor); next != blocks_.end() && !next->second.stale)
        next->second.touched = true;
}

// A fingerprint holds its operands' addresses, which tell nothing of a new name, nor of a new
// value at an old address.
void IrShadow::touchUsersOfRenamed() {
  for (const llvm::Value *value : std::exchange(renamed_, {}))
    forEachUser(*value, [&](Item user) {
      const auto item = items_.find(user);
      const auto block = item != items_.end() ? blocks_.find(item->second.block) : blocks_.end();
      if (block == blocks_.end() || item->second.look == looks_ ||
          std::ranges::find(block->second.code, user, &Printed::item) == block->second.code.end())
        return;
      item->second.fingerprint = 0;
      block->second.stale = block->second.touched = true;
    });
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

edits::Observation IrShadow::read(bool everything) {
  edits::Observation observation{.level = trace::Level::Ir};
  ++looks_;
  readLayout(observation);

  std::vector<Item> changed;
  for (const auto &[block, known] : laidOut_)
    if (everything || !isIntact(*block, *known))
      readBlock(*block, *known, changed);
  // What was read may point at more to read.
  for (bool more = !changed.empty() || !renamed_.empty() || !everything;
       std::exchange(more, false);) {
    touchUsersOfRenamed();
    for (const auto &[block, known] : laidOut_)
      if (known->touched) {
        readBlock(*block, *known, changed);
        more = true;
      }
  }
  std::ranges::sort(changed, {}, [&](Item item) { return items_.lookup(item).id; });
  changed.erase(std::ranges::unique(changed).begin(), changed.end());

  for (const auto &[place, entry] : laidOut_) {
    const llvm::BasicBlock &block = *place;
    KnownBlock &known = *entry;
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

  slots_.outdate();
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
