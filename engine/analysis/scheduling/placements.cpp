#include "engine/analysis/scheduling/placements.h"

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using replay::StepIndex;

/// The step that made it, and its first version. Null if the trace ends first.
std::pair<StepIndex, const trace::Instruction *> birthOf(const replay::Timeline &timeline,
                                                         trace::InstructionId id) {
  for (StepIndex index = 0; index < timeline.size(); ++index)
    if (const auto &code = timeline[index].code)
      if (const auto made = std::ranges::find(code->instructions, id, &trace::Instruction::id);
          made != code->instructions.end())
        return {index, &*made};
  return {0, nullptr};
}

/// The last pick or move of `unit` in the region that `step` is in. It overrules any earlier one.
std::optional<StepIndex> pickOf(const replay::Timeline &timeline, StepIndex step,
                                trace::UnitNumber unit) {
  std::optional<StepIndex> found;
  const auto region = timeline.parent(step);
  for (StepIndex index = region ? timeline.first(*region) : step;
       index < region.value_or(timeline.size()); ++index)
    if (const auto *pick = timeline[index].as<event::SchedPick>();
        pick != nullptr && pick->unit == unit)
      found = index;
    else if (const auto *move = timeline[index].as<event::SchedMove>())
      found = std::ranges::count(move->units, unit) > 0 ? index : found;
  return found;
}

} // namespace

std::vector<StepIndex> placementsOf(const replay::Timeline &timeline,
                                    trace::InstructionId instruction) {
  std::vector<StepIndex> steps;
  const auto [birth, first] = birthOf(timeline, instruction);
  if (first == nullptr)
    return steps;
  if (first->clonedFrom && first->clonedFrom < instruction) {
    steps = placementsOf(timeline, first->clonedFrom);
    std::erase_if(steps, [made = birth](StepIndex step) { return step > made; });
  } else if (const auto *emit = timeline[birth].as<event::SchedEmit>()) {
    steps.push_back(emit->unit ? pickOf(timeline, birth, *emit->unit).value_or(birth) : birth);
  } else if (timeline[birth].as<event::SchedDebugValue>() != nullptr) {
    steps.push_back(birth);
  }
  for (StepIndex index = birth; index < timeline.size(); ++index)
    if (const auto &graph = timeline[index].schedule)
      if (const auto unit = std::ranges::find(graph->units, instruction, &trace::Unit::instruction);
          unit != graph->units.end())
        if (const auto pick = pickOf(timeline, index, unit->number))
          steps.push_back(*pick);
  return steps;
}

} // namespace cglens::analysis
