#include "engine/replay/anchors.h"

namespace cglens::replay {
namespace {

std::vector<StepIndex> stepsOf(const Timeline &timeline, const trace::StepAnchor &anchor) {
  std::vector<StepIndex> steps;
  for (StepIndex index = 0; index < timeline.size(); ++index)
    if (const trace::PassInfo &pass = timeline.pass(index);
        pass.name == anchor.pass && pass.instance == anchor.instance)
      steps.push_back(index);
  return steps;
}

trace::StepAnchor passAnchor(const Timeline &timeline, StepIndex index) {
  return {timeline.info().name, timeline.pass(index).name, timeline.pass(index).instance};
}

/// Calls `visit(id, anchor)` for each thing of the kind, in the order in which they were made.
template <class Visit>
void forEachMade(const Timeline &timeline, trace::ThingKind kind, Visit visit) {
  std::uint32_t next = 0;
  std::unordered_map<trace::PassId, std::uint32_t> made;
  for (StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    const auto take = [&](const auto &versions) {
      for (const auto &version : versions)
        if (version.id.index() == next)
          visit(next++, trace::ThingAnchor{passAnchor(timeline, index), kind, made[step.pass]++});
    };
    if (kind == trace::ThingKind::Block && step.code)
      take(step.code->blocks);
    else if (kind == trace::ThingKind::Instruction && step.code)
      take(step.code->instructions);
    else if (kind == trace::ThingKind::Node && step.dag)
      take(step.dag->nodes);
  }
}

} // namespace

trace::StepAnchor anchorOf(const Timeline &timeline, StepIndex index) {
  trace::StepAnchor anchor = passAnchor(timeline, index);
  const std::vector<StepIndex> steps = stepsOf(timeline, anchor);
  if (index != steps.back())
    anchor.ordinal = std::ranges::find(steps, index) - steps.begin();
  return anchor;
}

std::optional<StepIndex> resolve(const Timeline &timeline, const trace::StepAnchor &anchor) {
  const std::vector<StepIndex> steps = stepsOf(timeline, anchor);
  if (anchor.function != timeline.info().name || steps.empty())
    return std::nullopt;
  return anchor.ordinal && *anchor.ordinal < steps.size() ? steps[*anchor.ordinal] : steps.back();
}

std::optional<trace::ThingAnchor> anchorOf(const Timeline &timeline, trace::ThingKind kind,
                                           std::uint32_t id) {
  std::optional<trace::ThingAnchor> found;
  forEachMade(timeline, kind, [&](std::uint32_t made, const trace::ThingAnchor &anchor) {
    if (made == id)
      found = anchor;
  });
  return found;
}

std::optional<std::uint32_t> resolve(const Timeline &timeline, const trace::ThingAnchor &anchor) {
  std::optional<std::uint32_t> found;
  forEachMade(timeline, anchor.kind, [&](std::uint32_t made, const trace::ThingAnchor &other) {
    if (other == anchor)
      found = made;
  });
  return found;
}

} // namespace cglens::replay
