#include "engine/record/shadow/machine_shadow.h"

#include "engine/record/shadow/describe_machine.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>

namespace cglens::record {

MachineShadow::KnownBlock &MachineShadow::known(const llvm::MachineBasicBlock *block) {
  KnownBlock *&entry = blocks_[block];
  if (entry == nullptr) {
    entry = &allBlocks_.emplace_back(KnownBlock{block, tables_.newBlock()});
    layoutTouched_ |= block->getNumber() >= 0;
    queue(*entry);
  }
  return *entry;
}

void MachineShadow::queue(KnownBlock &block, bool whole) {
  block.whole |= whole;
  if (!std::exchange(block.queued, true))
    queue_.push_back(&block);
}

trace::BlockId MachineShadow::idOf(const llvm::MachineBasicBlock *block) { return known(block).id; }

trace::InstructionId MachineShadow::idOf(const llvm::MachineInstr *instruction) const {
  return instructions_.lookup(instruction).id;
}

llvm::ModuleSlotTracker &MachineShadow::slotTracker() { return slots_.of(function_.getFunction()); }

void MachineShadow::touch(const llvm::MachineBasicBlock *block) {
  if (block != nullptr)
    queue(known(block));
}

void MachineShadow::touchAll() {
  for (const llvm::MachineBasicBlock &block : function_)
    touch(&block);
}

void MachineShadow::touchWithSuccessors(const llvm::MachineBasicBlock &block) {
  touch(&block);
  for (const llvm::MachineBasicBlock *successor : block.successors())
    touch(successor);
}

void MachineShadow::touchUses(llvm::Register reg) {
  disturb(reg);
  for (const llvm::MachineInstr &use : function_.getRegInfo().reg_instructions(reg))
    mark(use);
}

void MachineShadow::mark(const llvm::MachineInstr &instruction) {
  if (instruction.getParent() == nullptr)
    return;
  const trace::InstructionId id = byInstruction_ ? idOf(&instruction) : trace::InstructionId();
  if (id) {
    marks_.resize(std::max<std::size_t>(marks_.size(), id.index() + 1));
    marks_[id.index()] = look_;
  }
  queue(known(instruction.getParent()), !id);
}

void MachineShadow::touchForInsertion(const llvm::MachineBasicBlock *block) {
  KnownBlock &entry = known(block);
  ++entry.insertions;
  queue(entry, false);
}

// Without it, the definitions of what it read may be dead, and other uses undefined.
void MachineShadow::touchForRemoval(const llvm::MachineInstr &instruction) {
  if (!byInstruction_ || instruction.isBundled())
    return touch(instruction.getParent());
  for (const llvm::MachineOperand &operand : instruction.operands())
    if (operand.isReg() && operand.getReg().isVirtual())
      for (const llvm::MachineInstr &use :
           function_.getRegInfo().reg_instructions(operand.getReg()))
        mark(use);
  forget(&instruction, known(instruction.getParent()));
}

void MachineShadow::touchForRenaming(const llvm::MachineInstr &instruction) {
  if (byInstruction_)
    mark(instruction);
}

void MachineShadow::touchLayoutAfter(const llvm::MachineBasicBlock &block) {
  layoutTouched_ |= block.getNumber() >= 0 && known(&block).next != block.getNextNode();
}

void MachineShadow::disturb(const llvm::MachineBasicBlock *block) {
  if (collecting_ && block != nullptr)
    disturbance_.blocks.insert(block);
}

void MachineShadow::disturb(llvm::Register reg) {
  if (collecting_ && reg.isVirtual())
    disturbance_.registers.insert(reg.virtRegIndex());
}

void MachineShadow::disturb(const llvm::MachineInstr &instruction) {
  if (collecting_ && !instruction.isDebugInstr())
    for (const llvm::MachineOperand &operand : instruction.operands())
      if (operand.isReg())
        disturb(operand.getReg());
}

void MachineShadow::created(const llvm::MachineBasicBlock *block) {
  if (KnownBlock *former = blocks_.lookup(block); former != nullptr && !former->erased)
    laidOut_.clear();
  blocks_.erase(block);
}

void MachineShadow::placed(const llvm::MachineBasicBlock *block) {
  if (const KnownBlock *entry = blocks_.lookup(block); entry != nullptr && entry->erased)
    created(block); // An earlier pass left it outside the function.
  touch(block);
  touchLayout();
}

// The entry stays, so that an operand that still points at the block resolves to its old id.
void MachineShadow::destroyed(const llvm::MachineBasicBlock *block) {
  disturbance_.blocks.remove(block);
  std::erase_if(disturbance_.seams, [&](const auto &seam) { return seam.first == block; });
  KnownBlock *entry = blocks_.lookup(block);
  if (entry == nullptr)
    blocks_[block] = &allBlocks_.emplace_back(KnownBlock{.erased = true});
  else if (!std::exchange(entry->erased, true))
    erased_.push_back(entry->id);
  layoutTouched_ = true;
}

void MachineShadow::created(const llvm::MachineInstr *instruction,
                            const llvm::MachineInstr *original) {
  destroyed(instruction);
  if (original != nullptr || emitting_) {
    // The pipeliner clones clones that were never in a block.
    const KnownInstruction model = instructions_.lookup(original);
    const KnownInstruction origin{.emittedFrom = emitting_,
                                  .clonedFrom = model.id ? model.id : model.clonedFrom};
    instructions_[instruction] = origin;
  }
  if (emitting_)
    emitted_.push_back(instruction);
}

// Its address may be used again, even at the same place in the block.
void MachineShadow::forget(const llvm::MachineInstr *instruction, KnownBlock &block) {
  if (const auto printed = std::ranges::find(block.code, instruction, &Printed::instruction);
      printed != block.code.end()) {
    printed->instruction = nullptr;
    block.stale = true;
  }
  queue(block, !byInstruction_);
}

void MachineShadow::destroyed(const llvm::MachineInstr *instruction) {
  std::erase(emitted_, instruction);
  const auto entry = instructions_.find(instruction);
  if (entry == instructions_.end())
    return;
  disturb(*instruction);
  if (KnownBlock *block = blocks_.lookup(entry->second.block))
    forget(instruction, *block);
  instructions_.erase(entry);
}

MachineShadow::Printed MachineShadow::readInstruction(const llvm::MachineInstr &instruction,
                                                      std::uint64_t print,
                                                      edits::Observation &observation) {
  KnownInstruction &entry = instructions_[&instruction];
  if (entry.block != instruction.getParent())
    if (KnownBlock *former = blocks_.lookup(entry.block))
      forget(&instruction, *former);
  entry.block = instruction.getParent();
  if (!entry.id || entry.fingerprint != print) {
    const bool isNew = !entry.id;
    if (isNew)
      entry.id = tables_.newInstruction();
    entry.fingerprint = print;
    disturb(instruction);
    // livedebugvalues puts the same debug value at the head of block after block.
    const trace::InstructionId twin = isNew && instruction.isDebugInstr()
                                          ? debugValues_.try_emplace(print, entry.id).first->second
                                          : entry.id;
    trace::Instruction &version =
        twin != entry.id ? observation.instructions.emplace_back(trace::Instruction{
                               .flags = trace::Instruction::Debug | trace::Instruction::Meta,
                               .repeats = twin.index()})
                         : observation.instructions.emplace_back(
                               describe(instruction, *this, tables_, slotTracker()));
    version.id = entry.id;
    const std::pair<const void *, const void *> kind(&instruction.getDesc(),
                                                     instruction.getDebugLoc().get());
    if (std::exchange(entry.kind, kind) != kind) {
      version.emittedFrom = entry.emittedFrom;
      version.clonedFrom = entry.clonedFrom;
      if (!version.repeats)
        addKind(version, instruction, tables_);
    }
  }
  return {&instruction, print, entry.id};
}

bool MachineShadow::dropDeparted(KnownBlock &block) {
  if (block.stale)
    std::erase_if(block.code,
                  [](const Printed &printed) { return printed.instruction == nullptr; });
  return std::exchange(block.stale, false);
}

bool MachineShadow::readCode(KnownBlock &block, Scrutiny scrutiny,
                             edits::Observation &observation) {
  bool reordered = dropDeparted(block);
  std::size_t at = 0;
  for (const llvm::MachineInstr &instruction : block.block->instrs()) {
    // Making room for a new one leaves the rest in their places, where they need no looking up.
    if (at == block.code.size() ||
        (block.code[at].instruction != &instruction && !idOf(&instruction)))
      block.code.emplace(block.code.begin() + static_cast<std::ptrdiff_t>(at));
    Printed &printed = block.code[at++];
    const bool inPlace = printed.instruction == &instruction;
    if (inPlace && scrutiny == Scrutiny::NewOnly)
      continue;
    const std::uint64_t print = fingerprint(instruction, function_);
    if (inPlace && printed.fingerprint == print)
      continue;
    const trace::InstructionId was = printed.id;
    printed = readInstruction(instruction, print, observation);
    reordered |= printed.id != was;
  }
  reordered |= at != block.code.size();
  block.code.resize(at);
  return reordered;
}

bool MachineShadow::readMarked(KnownBlock &block, edits::Observation &observation) {
  std::size_t left = 0;
  for (std::size_t at = 0; at < block.code.size(); ++at)
    if (Printed &printed = block.code[at]; printed.instruction == nullptr) {
      if (collecting_)
        disturbance_.seams.emplace_back(block.block, at - left++);
    } else if (printed.id.index() < marks_.size() && marks_[printed.id.index()] + 1 >= look_) {
      if (const auto print = fingerprint(*printed.instruction, function_);
          print != printed.fingerprint)
        printed = readInstruction(*printed.instruction, print, observation);
    }
  return dropDeparted(block);
}

bool MachineShadow::readAppended(KnownBlock &block, edits::Observation &observation) {
  const auto [begin, end] = std::pair(block.block->instr_begin(), block.block->instr_end());
  auto first = end;
  for (std::uint32_t count = 0; count < block.insertions; ++count, --first)
    if (first == begin || idOf(&*std::prev(first)))
      return false;
  if (block.stale || first == begin || block.code.empty() ||
      &*std::prev(first) != block.code.back().instruction)
    return false;
  for (const llvm::MachineInstr &instruction : llvm::make_range(first, end))
    block.code.push_back(
        readInstruction(instruction, fingerprint(instruction, function_), observation));
  return true;
}

void MachineShadow::readBlock(KnownBlock &block, Scrutiny scrutiny,
                              edits::Observation &observation) {
  edits::BlockView view{.id = block.id};
  if (block.erased) {
    // Made and erased between two looks. Its id has been given out, so the trace must meet it.
    if (block.id && !std::exchange(block.number, -1))
      observation.blocks.push_back({block.id, trace::Block{block.id, trace::Level::Machine}});
    return;
  }
  const bool onlyMarked = !block.whole && block.insertions == 0;
  if (const auto print = onlyMarked ? block.fingerprint : fingerprint(*block.block);
      std::exchange(block.fingerprint, print) != print) {
    view.header = describe(*block.block, *this, slotTracker());
    view.header->irBlock = ir_.idOf(block.block->getBasicBlock());
  }
  if (std::exchange(block.number, block.block->getNumber()) != block.block->getNumber())
    view.number = block.number;
  const bool reordered = onlyMarked ? readMarked(block, observation)
                                    : (scrutiny == Scrutiny::NewOnly && !block.whole &&
                                       readAppended(block, observation)) ||
                                          readCode(block, scrutiny, observation);
  if (reordered) {
    std::vector<trace::InstructionId> &ids = view.code.emplace(block.code.size());
    std::ranges::transform(block.code, ids.begin(), &Printed::id);
    if (!onlyMarked)
      disturb(block.block);
  }
  if (reordered && scrutiny == Scrutiny::Full)
    warm_.emplace_back(&block, !onlyMarked);
  if (view.header || view.number || view.code)
    observation.blocks.push_back(std::move(view));
}

void MachineShadow::readLayout(edits::Observation &observation) {
  std::vector<trace::BlockId> &layout = observation.layout.emplace();
  for (const llvm::MachineBasicBlock &block : function_) {
    if (layout.size() == laidOut_.size())
      laidOut_.push_back(&known(&block));
    KnownBlock *&former = laidOut_[layout.size()];
    if (former->block != &block || former->erased)
      former = &known(&block);
    KnownBlock &entry = *former;
    layout.push_back(entry.id);
    entry.next = block.getNextNode();
    if (entry.number != block.getNumber())
      queue(entry);
  }
  layoutTouched_ = false;
}

edits::Observation MachineShadow::readTouched(Scrutiny scrutiny) {
  edits::Observation observation{.level = trace::Level::Machine};
  announced_ = false;
  for (const auto [block, whole] : std::exchange(warm_, {}))
    queue(*block, whole);
  // The places of an earlier look are about to shift.
  for (const auto [block, place] : std::exchange(disturbance_.seams, {}))
    disturb(block);
  // A pass may visit blocks in the order of their addresses. Ids must not depend on that.
  if (!std::ranges::is_sorted(queue_, {}, &KnownBlock::id))
    std::ranges::sort(queue_, {}, &KnownBlock::id);
  // Reading a block can queue more: the ones that it names, or that its code came from.
  for (std::size_t next = 0; next < queue_.size() || layoutTouched_;)
    if (layoutTouched_)
      readLayout(observation);
    else
      readBlock(*queue_[next++], scrutiny, observation);
  for (KnownBlock *block : queue_) {
    block->queued = block->whole = false;
    block->insertions = 0;
  }
  queue_.clear();
  ++look_;
  observation.erased = std::exchange(erased_, {});
  observation.facts = {.subtarget = subtarget_,
                       .ssa = function_.getRegInfo().isSSA(),
                       .tracksLiveness = function_.getRegInfo().tracksLiveness(),
                       .reserved = reserved_,
                       .allocated = allocated_,
                       .frameRegister = trace::PhysicalRegister(frameRegister_),
                       .pristine = pristine_};
  return observation;
}

std::uint32_t MachineShadow::maskOf(const llvm::BitVector &registers) {
  std::vector<std::uint32_t> words(llvm::MachineOperand::getRegMaskSize(registers.size()));
  for (const unsigned reg : registers.set_bits())
    words[reg / 32] |= 1U << (reg % 32);
  return static_cast<std::uint32_t>(tables_.mask(words));
}

edits::Observation MachineShadow::readAll() {
  // A block that a pass leaves outside the function is as good as erased.
  for (KnownBlock &entry : allBlocks_)
    if (!entry.erased && entry.block->getNumber() < 0)
      destroyed(entry.block);
    else if (!entry.erased)
      queue(entry);
  layoutTouched_ = true;
  if (const llvm::BitVector &reserved = function_.getRegInfo().ReservedRegs;
      reserved != reservedBits_) {
    reservedBits_ = reserved;
    reserved_ = maskOf(reserved);
  }
  if (const llvm::MachineFrameInfo &frame = function_.getFrameInfo();
      frame.isCalleeSavedInfoValid())
    if (llvm::BitVector pristine = frame.getPristineRegs(function_); pristine != pristineBits_) {
      pristineBits_ = pristine;
      for (const unsigned whole : pristineBits_.set_bits())
        for (const llvm::MCRegister part :
             function_.getSubtarget().getRegisterInfo()->subregs(whole))
          pristine.set(part.id());
      pristine_ = maskOf(pristine);
    }
  allocated_ =
      function_.getProperties().hasProperty(llvm::MachineFunctionProperties::Property::NoVRegs);
  if (allocated_ && function_.getFunction().getSubprogram() != nullptr)
    frameRegister_ = function_.getSubtarget().getRegisterInfo()->getFrameRegister(function_).id();
  edits::Observation observation = readTouched(Scrutiny::Full);
  warm_.clear();
  byInstruction_ = false;
  return observation;
}

} // namespace cglens::record
