#include "views/lessons/objection.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/registers/decisions/decision_words.h"
#include "engine/analysis/scheduling/reasons.h"
#include "views/thing_names.h"

namespace cglens::views {

namespace {

namespace event = trace::event;
using trace::UnitNumber;

/// A unit that the pick's unit has to wait for. Absent if there is none.
std::optional<UnitNumber> blockerOf(UnitNumber unit, bool topDown,
                                    const replay::ScheduleState &schedule) {
  const auto isPlaced = [&](UnitNumber one) {
    return std::ranges::count(schedule.picks, one, &event::SchedPick::unit) > 0;
  };
  for (const trace::Unit *later : schedule.units)
    for (const trace::Dependence &edge : later->preds)
      if (const UnitNumber other = topDown ? edge.unit : later->number;
          (topDown ? later->number : edge.unit) == unit && !isPlaced(other) &&
          edge.kind != trace::DependenceKind::Weak && edge.kind != trace::DependenceKind::Cluster)
        return other;
  return std::nullopt;
}

QString againstPick(UnitNumber unit, const event::SchedPick &pick, const replay::Cursor &then) {
  const replay::ScheduleState &schedule = then.before().schedule;
  if (std::ranges::count(schedule.picks, unit, &event::SchedPick::unit) > 0)
    return "It has been placed already.";
  for (const trace::Waiting &waiting : pick.pending)
    if (waiting.unit == unit)
      return "It has to wait: " + qt(analysis::explain(waiting)) + ".";
  if (std::ranges::count(pick.ready, unit) == 0) {
    const std::optional<UnitNumber> blocker = blockerOf(unit, pick.topDown, schedule);
    return !blocker       ? "It is not among the units that are ready."
           : pick.topDown ? "It is not ready: a unit that must run before it has no place yet."
                          : "It is not ready: a unit that must run after it has no place yet.";
  }
  for (const trace::Comparison &one : pick.comparisons)
    if (one.loser == unit && one.reason != trace::Reason::Unknown)
      return "It is ready, but another unit wins because " +
             qt(analysis::textOf(one.reason).meaning) +
             (then.step().inferred() ? ". (Inferred.)" : ".");
  return "It is ready, but the scheduler prefers another unit.";
}

QString againstSplit(trace::BlockId from, trace::BlockId to, const replay::Cursor &cursor) {
  const replay::State &state = cursor.state();
  if (!state.has(from) || !state.has(to))
    return {};
  if (state[from].header->successors.size() == 1)
    return "It is the only edge out of " + nameOf(from, cursor) +
           ", so code for it can go at the end of that block.";
  if (const analysis::FlowGraph flow(state); flow.predecessors(to).size() == 1)
    return "It is the only edge into " + nameOf(to, cursor) +
           ", so code for it can go at the start of that block.";
  return {};
}

trace::PhysicalRegister homeOf(trace::VirtualRegister reg, const replay::State &state) {
  const auto home = state.liveness.homes.find(reg);
  return home != state.liveness.homes.end() ? home->second->physical : trace::PhysicalRegister();
}

QString againstEviction(trace::VirtualRegister reg, const event::RegEvict &evict,
                        const replay::Cursor &then) {
  if (reg == evict.by)
    return "It is the one that is looking for a register.";
  if (homeOf(reg, then.before()) == 0)
    return "It has no register to lose.";
  if (!evict.decision)
    return {};
  const auto holds = [&](const trace::Candidate &one) {
    return std::ranges::count(one.heldBy, reg) > 0;
  };
  if (std::ranges::none_of(evict.decision->candidates, holds))
    return "LLVM does not find it in the way of the range that is looking for a register.";
  const std::optional<float> weight =
      then.timeline().derived<analysis::RangeIndex>().weightOf(reg, then.index());
  if (weight && *weight > evict.weight)
    return "It weighs " + qt(analysis::spellWeight(*weight)) +
           ", and a lighter range is in the way.";
  return {};
}

QString againstEvent(const Thing &thing, const replay::Cursor &cursor, const replay::Cursor &then) {
  const trace::Step &step = then.step();
  if (const auto *unit = std::get_if<UnitId>(&thing))
    if (const auto *pick = step.as<event::SchedPick>();
        pick != nullptr && then.state().schedule.region->id == unit->region)
      return againstPick(unit->number, *pick, then);
  if (const auto *edge = std::get_if<EdgeId>(&thing);
      edge != nullptr && step.kind() == "edge.split" &&
      std::holds_alternative<trace::BlockId>(edge->from))
    return againstSplit(std::get<trace::BlockId>(edge->from), std::get<trace::BlockId>(edge->to),
                        cursor);
  const auto *value = std::get_if<analysis::Value>(&thing);
  if (value == nullptr || value->kind != analysis::Value::Kind::Virtual)
    return {};
  const trace::VirtualRegister reg(value->number);
  if (const auto *evict = step.as<event::RegEvict>())
    return againstEviction(reg, *evict, then);
  if (step.as<event::RegSpill>() != nullptr && homeOf(reg, then.state()) != 0)
    return "It has a register when the next range is spilled.";
  return {};
}

} // namespace

QString objectionTo(const Thing &thing, const Answer &answer, const replay::Cursor &cursor) {
  if (answer.step == cursor.index())
    return {};
  if (std::holds_alternative<trace::VariableId>(thing))
    return "It loses nothing in the next step that loses a variable.";
  const replay::Cursor then(cursor.sharedTimeline(), answer.step);
  return againstEvent(thing, cursor, then);
}

} // namespace cglens::views
