#include "engine/record/registers/liveness_shadow.h"

#include <llvm/CodeGen/LiveIntervals.h>
#include <llvm/CodeGen/LiveVariables.h>
#include <llvm/CodeGen/VirtRegMap.h>
#include <llvm/IR/LegacyPassManagers.h>

#include "engine/record/llvm_version.h"

namespace cglens::record {
namespace {

using trace::LivenessDelta;
using trace::LivenessSource;

template <class Wrapper> Wrapper *available(llvm::Pass &pass, bool preservedOnly) {
  if (pass.getPassID() == &Wrapper::ID)
    return static_cast<Wrapper *>(&pass);
  llvm::PMDataManager &manager = pass.getResolver()->getPMDataManager();
  auto *found = static_cast<Wrapper *>(manager.findAnalysisPass(&Wrapper::ID, /*Direction=*/false));
  if (found == nullptr || !preservedOnly)
    return found;
  const llvm::AnalysisUsage &usage = *manager.getTopLevelManager()->findAnalysisUsage(&pass);
  return usage.getPreservesAll() || llvm::is_contained(usage.getPreservedSet(), &Wrapper::ID)
             ? found
             : nullptr;
}

} // namespace

LivenessAnalyses LivenessAnalyses::of(llvm::Pass &pass, bool preservedOnly) {
  LivenessAnalyses found;
  if (auto *wrapper = available<llvm::LiveVariablesWrapperPass>(pass, preservedOnly))
    found.variables = &wrapper->getLV();
  if (auto *wrapper = available<llvm::LiveIntervalsWrapperPass>(pass, preservedOnly))
    found.intervals = &wrapper->getLIS();
  if (auto *wrapper = available<version::HomesPass>(pass, preservedOnly))
    found.homes = &version::homesOf(*wrapper);
  return found;
}

LivenessSource LivenessShadow::sourceIn(const LivenessAnalyses &analyses) const {
  if (function_.getRegInfo().getNumVirtRegs() == 0)
    return LivenessSource::None;
  if (analyses.intervals != nullptr && analyses.intervals->MF == &function_)
    return LivenessSource::LiveIntervals;
  return analyses.variables != nullptr && analyses.variables->MF == &function_
             ? LivenessSource::LiveVariables
             : LivenessSource::None;
}

// An index whose instruction is gone is rounded outwards, to one that is still there.
trace::Point LivenessShadow::pointOf(llvm::SlotIndex index, bool isEnd) {
  if (const trace::InstructionId id = code_.idOf(index.listEntry()->getInstr()))
    return pointAt(id, static_cast<trace::Slot>(index.getSlot()));
  const llvm::SlotIndexes &indexes = *analyses_.intervals->getSlotIndexes();
  const llvm::MachineBasicBlock *block =
      std::prev(indexes.getMBBUpperBound(isEnd ? index.getPrevSlot() : index))->second;
  const auto [start, end] = indexes.getMBBRange(block);
  const llvm::IndexListEntry *limit = (isEnd ? end : start).listEntry();
  for (auto entry = index.listEntry()->getIterator(); &*entry != limit; isEnd ? ++entry : --entry)
    if (const trace::InstructionId id = code_.idOf(entry->getInstr()))
      return pointAt(id, isEnd ? trace::Slot::Base : trace::Slot::Dead);
  return isEnd ? endOf(code_.idOf(block)) : startOf(code_.idOf(block));
}

void LivenessShadow::readInterval(trace::RegisterLife &life) {
  const llvm::Register reg = llvm::Register::index2VirtReg(life.reg);
  // LLVM leaves the interval of a register that has lost its last operand behind.
  if (!analyses_.intervals->hasInterval(reg) || function_.getRegInfo().reg_empty(reg))
    return;
  for (const llvm::LiveRange::Segment &segment : analyses_.intervals->getInterval(reg))
    life.segments.push_back(
        {pointOf(segment.start, false), pointOf(segment.end, true), segment.valno->id});
}

void LivenessShadow::readVariable(trace::RegisterLife &life) {
  const llvm::Register reg = llvm::Register::index2VirtReg(life.reg);
  if (!analyses_.variables->VirtRegInfo.inBounds(reg))
    return;
  const llvm::LiveVariables::VarInfo &info = analyses_.variables->VirtRegInfo[reg];
  for (const llvm::MachineInstr *kill : info.Kills)
    if (const trace::InstructionId id = code_.idOf(kill))
      life.kills.push_back(id);
  for (const unsigned number : info.AliveBlocks) {
    if (number >= function_.getNumBlockIDs() || function_.MBBNumbering[number] == nullptr)
      continue;
    const trace::BlockId block = code_.idOf(function_.getBlockNumbered(number));
    if (!life.through.empty() &&
        life.through.back().first.index() + life.through.back().count == block.index())
      ++life.through.back().count;
    else
      life.through.push_back({block});
  }
}

void LivenessShadow::readRegister(std::uint32_t index, LivenessDelta &delta) {
  while (registers_.size() <= index) {
    const trace::VirtualRegister next(registers_.size());
    registers_.push_back({{next}, {next}});
  }
  Known &known = registers_[index];
  scratch_.reg = trace::VirtualRegister(index);
  scratch_.segments.clear();
  scratch_.kills.clear();
  scratch_.through.clear();
  if (source_ == LivenessSource::LiveIntervals)
    readInterval(scratch_);
  else
    readVariable(scratch_);
  if (scratch_ != known.life)
    delta.lives.push_back(known.life = scratch_);

  trace::RegisterHome home{scratch_.reg};
  const llvm::Register reg = llvm::Register::index2VirtReg(index);
  if (const llvm::VirtRegMap *homes = analyses_.homes;
      homes != nullptr && homes->Virt2PhysMap.inBounds(reg)) {
    home.physical = trace::PhysicalRegister(homes->getPhys(reg).id());
    if (homes->getStackSlot(reg) != llvm::VirtRegMap::NO_STACK_SLOT)
      home.stackSlot = homes->getStackSlot(reg);
  }
  if (home != known.home)
    delta.homes.push_back(known.home = home);
}

bool LivenessShadow::readGaps(const llvm::MachineBasicBlock &block, LivenessDelta &delta) {
  const llvm::SlotIndexes &indexes = *analyses_.intervals->getSlotIndexes();
  const auto number = static_cast<std::size_t>(block.getNumber());
  if (number >= indexes.MBBRanges.size() || !indexes.MBBRanges[number].first.isValid())
    return false;
  const auto [start, stop] = indexes.MBBRanges[number];
  std::uint32_t last = start.getIndex();
  const auto gapTo = [&](std::uint32_t index) {
    return static_cast<std::int32_t>(index - std::exchange(last, index));
  };
  // LLVM's list of numbers and the shadow's code run beside the block, which spares most lookups.
  auto next = std::next(start.listEntry()->getIterator());
  llvm::ArrayRef<MachineShadow::Printed> printed = code_.codeOf(&block);
  for (const llvm::MachineInstr &instruction : block.instrs()) {
    const bool inPlace = !printed.empty() && printed.front().instruction == &instruction;
    const trace::InstructionId id = inPlace ? printed.front().id : code_.idOf(&instruction);
    printed = printed.drop_front(inPlace ? 1 : 0);
    if (!id || instruction.isDebugInstr())
      continue;
    while (&*next != stop.listEntry() && next->getInstr() == nullptr)
      ++next;
    std::int32_t gap = 0;
    if (&*next != stop.listEntry() && next->getInstr() == &instruction)
      gap = gapTo(next++->getIndex());
    else if (const llvm::SlotIndex index = indexes.mi2iMap.lookup(&instruction); index.isValid())
      gap = gapTo(index.getIndex());
    else if (!instruction.isInsideBundle())
      code_.disturb(&block); // It is about to get a number.
    setGap(id, gap, instruction.isInsideBundle() ? 0 : trace::UsualGap, delta);
  }
  setEndGap(block, gapTo(stop.getIndex()), delta);
  return std::exchange(ends_[endOf(code_.idOf(&block))].number, last) != last;
}

void LivenessShadow::readGap(const llvm::MachineBasicBlock &block, std::size_t place,
                             LivenessDelta &delta) {
  const llvm::SlotIndexes &indexes = *analyses_.intervals->getSlotIndexes();
  const llvm::ArrayRef<MachineShadow::Printed> code = code_.codeOf(&block);
  const auto indexOf = [&](const MachineShadow::Printed &one) {
    return indexes.mi2iMap.lookup(one.instruction);
  };
  const auto isNumbered = [&](const MachineShadow::Printed &one) { return indexOf(one).isValid(); };
  const auto [start, stop] = indexes.getMBBRange(&block);
  const auto above = llvm::reverse(code.take_front(place));
  const auto last = llvm::find_if(above, isNumbered);
  const auto gapTo = [from = last != above.end() ? indexOf(*last) : start](llvm::SlotIndex index) {
    return static_cast<std::int32_t>(index.getIndex() - from.getIndex());
  };
  if (const auto *next = llvm::find_if(code.drop_front(place), isNumbered); next != code.end())
    setGap(next->id, gapTo(indexOf(*next)), trace::UsualGap, delta);
  else
    setEndGap(block, gapTo(stop), delta);
}

void LivenessShadow::setGap(trace::InstructionId id, std::int32_t gap, std::int32_t usual,
                            LivenessDelta &delta) {
  if (id.index() >= gaps_.size())
    gaps_.resize(id.index() + 1);
  if (gaps_[id.index()].value_or(usual) != gap)
    delta.gaps.push_back({pointAt(id, trace::Slot::Base), gaps_[id.index()].emplace(gap)});
}

void LivenessShadow::setEndGap(const llvm::MachineBasicBlock &block, std::int32_t gap,
                               LivenessDelta &delta) {
  const trace::Point point = endOf(code_.idOf(&block));
  if (std::exchange(ends_[point].gap, gap) != gap)
    delta.gaps.push_back({point, gap});
}

LivenessDelta LivenessShadow::readAll(const LivenessAnalyses &analyses) {
  analyses_ = analyses;
  if (const LivenessSource now = sourceIn(analyses); std::exchange(source_, now) != now) {
    registers_.clear();
    gaps_.clear();
    ends_.clear();
  }
  code_.takeDisturbance();
  LivenessDelta delta{source_};
  if (source_ == LivenessSource::None)
    return delta;
  for (std::uint32_t index = 0; index < function_.getRegInfo().getNumVirtRegs(); ++index)
    readRegister(index, delta);
  if (source_ == LivenessSource::LiveIntervals)
    for (const llvm::MachineBasicBlock &block : function_)
      readGaps(block, delta);
  return delta;
}

LivenessDelta LivenessShadow::readDisturbed() {
  Disturbance disturbed = code_.takeDisturbance();
  LivenessDelta delta{source_};
  if (source_ == LivenessSource::None)
    return delta;
  // A pass may erase instructions in the order of their addresses. The trace must not show that.
  auto registers = disturbed.registers.takeVector();
  auto blocks = disturbed.blocks.takeVector();
  std::ranges::sort(registers);
  std::ranges::sort(blocks, {}, &llvm::MachineBasicBlock::getNumber);
  for (const std::uint32_t index : registers)
    readRegister(index, delta);
  if (source_ != LivenessSource::LiveIntervals)
    return delta;
  // Making room for a number can push those of the next blocks along.
  for (const llvm::MachineBasicBlock *block : blocks)
    while (block != nullptr && readGaps(*block, delta))
      block = block->getNextNode();
  for (const auto [block, place] : disturbed.seams)
    readGap(*block, place, delta);
  return delta;
}

} // namespace cglens::record
