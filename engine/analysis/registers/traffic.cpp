#include "engine/analysis/registers/traffic.h"
#include "engine/trace/stable_sort.h"

#include "engine/analysis/emission/assembly_listing.h"
#include "engine/analysis/frame/slot_accesses.h"
#include "engine/analysis/registers/computed_liveness.h"

namespace cglens::analysis {
namespace {

using trace::Instruction;

bool isCopy(const Instruction &instruction, const trace::RegisterMask *reserved) {
  if (instruction.transfer.kind != trace::Transfer::Kind::Move ||
      instruction.is(Instruction::FrameSetup) || instruction.is(Instruction::FrameDestroy))
    return false;
  const trace::Operand &source = instruction.operands[instruction.transfer.from];
  return source.kind == trace::OperandKind::PhysicalRegister &&
         (reserved == nullptr || reserved->clobbers(static_cast<std::uint32_t>(source.value)));
}

} // namespace

TrafficList::TrafficList(const replay::Timeline &timeline) {
  const AssemblyListing &listing = timeline.derived<AssemblyListing>();
  const replay::State state = timeline.stateAfter(timeline.last());
  const FrameState frame = frameOf(timeline, state);
  const trace::RegisterMask *reserved = reservedRegisters(timeline, state);
  for (const AssemblyLine &line : listing.lines) {
    if (!line.isInstruction() || !state.has(line.instruction) || !line.block)
      continue;
    const bool onStack = line.traffic != trace::StackTraffic::None;
    if (!onStack && (!isCopy(state[line.instruction], reserved) ||
                     (!all.empty() && all.back().instruction == line.instruction)))
      continue;
    Traffic &one = all.emplace_back(Traffic{!onStack                ? Traffic::Kind::Copy
                                            : isSpill(line.traffic) ? Traffic::Kind::Spill
                                                                    : Traffic::Kind::Reload,
                                            line.instruction, line.block,
                                            listing.blocks.at(line.block).frequency.value_or(0),
                                            line.plain()});
    for (const std::int32_t number :
         onStack ? slotsOf(line.instruction, timeline, state, frame) : std::vector<std::int32_t>())
      if (const SlotState *slot = frame.find(number)) {
        one.saves |= slot->object.saved != 0;
        one.names.insert(one.names.end(), slot->names.begin(), slot->names.end());
      }
  }
  stableSort(all, std::greater(), &Traffic::frequency);
}

} // namespace cglens::analysis
