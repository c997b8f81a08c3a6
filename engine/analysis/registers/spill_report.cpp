#include "engine/analysis/registers/spill_report.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/frame/frame_state.h"
#include "engine/analysis/narration/wording.h"

namespace cglens::analysis {

SpillCounter counterOf(const trace::Instruction &instruction,
                       const std::set<std::int64_t> &spillSlots) {
  using trace::Instruction;
  if (std::ranges::none_of(instruction.operands, [&](const trace::Operand &operand) {
        return operand.kind == trace::OperandKind::FrameIndex && spillSlots.contains(operand.value);
      }))
    return nullptr;
  // LLVM goes by the memory operand, which for an update in place may say only that it stores.
  const bool loads =
      instruction.text.find("(load ", instruction.text.find(" :: ")) != std::string::npos;
  return instruction.transfer.kind == trace::Transfer::Kind::Reload  ? &SpillCounts::reloads
         : instruction.transfer.kind == trace::Transfer::Kind::Spill ? &SpillCounts::spills
         : loads                                                     ? &SpillCounts::foldedReloads
         : instruction.is(Instruction::MayStore)                     ? &SpillCounts::foldedSpills
                                                                     : nullptr;
}

namespace {

SpillReport reportAfter(replay::StepIndex pass, const replay::Timeline &timeline) {
  const replay::State state = timeline.stateAfter(pass);
  const FlowGraph flow(state);
  std::set<std::int64_t> spillSlots;
  for (const SlotState &slot : frameOf(timeline, state).slots)
    if (slot.object.kind == trace::FrameObject::Kind::Spill)
      spillSlots.insert(slot.object.number);
  SpillReport report{pass};
  for (const trace::BlockId block : state.layout(state.level))
    for (const trace::InstructionId id : state[block].code)
      if (const SpillCounter counter = counterOf(state[id], spillSlots)) {
        ++(report.all.*counter);
        report.inLoops.*counter += flow.loopOf(block) != nullptr ? 1 : 0;
      }
  return report;
}

std::string spell(const SpillCounts &counts) {
  std::vector<std::string> parts{counted(counts.spills, "spill"),
                                 counted(counts.reloads, "reload")};
  if (counts.foldedSpills > 0)
    parts.push_back(counted(counts.foldedSpills, "folded spill"));
  if (counts.foldedReloads > 0)
    parts.push_back(counted(counts.foldedReloads, "folded reload"));
  return listed(parts);
}

} // namespace

std::string SpillReport::text() const {
  return spell(all) + (inLoops == SpillCounts() ? "" : "; " + spell(inLoops) + " are in loops");
}

SpillReports::SpillReports(const replay::Timeline &timeline) {
  if (!hasFrame(timeline))
    return;
  for (replay::StepIndex index = 0; index < timeline.size(); ++index)
    if (timeline[index].as<trace::event::RegSpill>() != nullptr) {
      index = timeline.outermost(index);
      all.push_back(reportAfter(index, timeline));
    }
}

} // namespace cglens::analysis
