#include "engine/record/registers/decisions/obstacles.h"

namespace cglens::record {
namespace {

using llvm::LiveRange;

/// Visits each unit of the register, with the lanes of the range that would lie in it.
template <class Visit>
void forEachUnit(const llvm::TargetRegisterInfo &registers, const llvm::LiveInterval &range,
                 llvm::MCRegister physical, Visit visit) {
  for (llvm::MCRegUnitMaskIterator units(physical, &registers); units.isValid(); ++units) {
    const auto [unit, lanes] = *units;
    if (!range.hasSubRanges())
      visit(unit, range);
    for (const llvm::LiveInterval::SubRange &part : range.subranges())
      if ((part.LaneMask & lanes).any()) {
        visit(unit, part);
        break;
      }
  }
}

const llvm::MachineInstr *firstClobber(const llvm::LiveIntervals &intervals, const LiveRange &range,
                                       llvm::MCRegister physical) {
  const llvm::ArrayRef<llvm::SlotIndex> calls = intervals.getRegMaskSlots();
  for (const LiveRange::Segment &segment : range)
    for (const llvm::SlotIndex *call = llvm::lower_bound(calls, segment.start);
         call != calls.end() && *call < segment.end; ++call)
      if (llvm::MachineOperand::clobbersPhysReg(intervals.getRegMaskBits()[call - calls.begin()],
                                                physical))
        return intervals.getInstructionFromIndex(*call);
  return nullptr;
}

/// The end, nearer to `range`, of the first stretch of `fixed` that overlaps it. An overlap that
/// begins at a copy between the two is none, for both then hold one value.
llvm::SlotIndex firstFixedUse(const Allocation &allocation, const LiveRange &range,
                              llvm::Register reg, const LiveRange &fixed) {
  const auto joins = [&](llvm::SlotIndex at) {
    const llvm::MachineInstr *copy = allocation.intervals().getInstructionFromIndex(at);
    return copy != nullptr && copy->isCopy() &&
           (copy->getOperand(0).getReg() == reg || copy->getOperand(1).getReg() == reg) &&
           copy->getOperand(0).getReg().isPhysical() != copy->getOperand(1).getReg().isPhysical();
  };
  llvm::SlotIndex atCopy;
  for (const LiveRange::Segment &own : range)
    for (const auto *other = fixed.find(own.start); other != fixed.end() && other->start < own.end;
         ++other) {
      const llvm::SlotIndex end =
          other->start >= own.start && !other->start.isBlock() ? other->start : other->end;
      if (!joins(std::max(own.start, other->start)))
        return end;
      atCopy = atCopy.isValid() ? atCopy : end;
    }
  return atCopy;
}

} // namespace

llvm::SmallVector<const llvm::LiveInterval *, 8> holdersOf(const Allocation &allocation,
                                                           const LiveRange &range,
                                                           llvm::MCRegUnit unit, unsigned most) {
  llvm::LiveIntervalUnion::Query query(
      range, allocation.matrix->getLiveUnions()[static_cast<unsigned>(unit)]);
  return llvm::to_vector<8>(query.interferingVRegs(most));
}

trace::Candidate describeCandidate(const Allocation &allocation, const llvm::LiveInterval &range,
                                   llvm::MCRegister physical,
                                   llvm::LiveRegMatrix::InterferenceKind kind) {
  const llvm::TargetRegisterInfo &registers = *allocation.matrix->TRI;
  const llvm::LiveIntervals &intervals = allocation.intervals();
  const MachineShadow &code = Recording::editing()->machine();
  trace::Candidate made{trace::PhysicalRegister(physical.id())};
  switch (kind) {
  case llvm::LiveRegMatrix::IK_Free:
    break;
  case llvm::LiveRegMatrix::IK_VirtReg:
    made.obstacle = trace::Hindrance::Range;
    forEachUnit(registers, range, physical, [&](llvm::MCRegUnit unit, const LiveRange &part) {
      for (const auto *holder : holdersOf(allocation, part, unit, trace::MostHolders + 1))
        if (llvm::is_contained(made.heldBy, virtualOf(holder->reg())))
          continue;
        else if (made.heldBy.size() < trace::MostHolders)
          made.heldBy.push_back(virtualOf(holder->reg()));
        else
          made.more = true;
    });
    break;
  case llvm::LiveRegMatrix::IK_RegUnit:
    made.obstacle = trace::Hindrance::Fixed;
    forEachUnit(registers, range, physical, [&](llvm::MCRegUnit unit, const LiveRange &part) {
      if (const LiveRange *fixed = intervals.getCachedRegUnit(unit); fixed != nullptr && !made.at)
        if (const llvm::SlotIndex at = firstFixedUse(allocation, part, range.reg(), *fixed);
            at.isValid())
          made.at = code.idOf(intervals.getInstructionFromIndex(at));
    });
    break;
  case llvm::LiveRegMatrix::IK_RegMask:
    made.obstacle = trace::Hindrance::Call;
    made.at = code.idOf(firstClobber(intervals, range, physical));
    break;
  }
  return made;
}

} // namespace cglens::record
