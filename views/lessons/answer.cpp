#include "views/lessons/answer.h"

#include "engine/analysis/variables/coverage.h"
#include "engine/replay/navigation.h"
#include "engine/trace/overloaded.h"
#include "engine/trace/walk.h"
#include "views/thing_names.h"

namespace cglens::views {

namespace {

/// What a step is about, among the things that are there before it.
Highlight subjectOf(const trace::Event &event, const replay::State &state) {
  const auto start = trace::partsOf<trace::BlockId>(event, trace::role::EdgeStart);
  const auto end = trace::partsOf<trace::BlockId>(event, trace::role::EdgeEnd);
  if (!start.empty() && !end.empty())
    return {EdgeId{start.front(), end.front()}};
  using analysis::Value;
  const Overloaded asThing{
      [&](trace::UnitNumber unit) { return UnitId{state.schedule.region->id, unit}; },
      [](trace::VirtualRegister reg) { return Value{Value::Kind::Virtual, reg}; },
      [](trace::PhysicalRegister reg) { return Value{Value::Kind::Physical, reg}; },
      []<class Tag>(trace::Id<Tag> id) { return id; }};
  Highlight things;
  trace::walk<trace::Reference>(event, [&](auto reference, trace::Roles roles) {
    if constexpr (std::invocable<decltype(asThing), decltype(reference)>) // A step is no thing.
      if ((roles & trace::role::Subject) != 0)
        things.insert(asThing(reference));
  });
  return things;
}

Answer nextLoss(const replay::Cursor &cursor) {
  const auto &variables = cursor.timeline().derived<analysis::Coverage>().variables;
  Answer answer{.step = SIZE_MAX};
  for (std::size_t index = 0; index < variables.size(); ++index)
    for (const analysis::Loss &loss : variables[index].losses) {
      if (loss.step > cursor.index() && loss.step < answer.step)
        answer = {.step = loss.step};
      if (loss.step == answer.step)
        answer.things.insert(trace::VariableId(index));
    }
  return answer;
}

Answer nextOfKind(const std::string &kind, const replay::Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  for (replay::StepIndex index = cursor.index() + 1; index < timeline.size(); ++index) {
    if (timeline[index].kind() != kind)
      continue;
    const replay::State state = timeline.stateAfter(index);
    Answer answer{subjectOf(timeline[index].event, state), index};
    if (const auto *pick = timeline[index].as<trace::event::SchedPick>()) {
      // To mark the only unit that is ready would be to answer.
      for (const trace::Waiting &waiting : pick->pending)
        answer.choices[waiting.unit] = Mark::Pending;
      for (const trace::UnitNumber unit : pick->ready)
        answer.choices[unit] = pick->ready.size() > 1 ? Mark::Ready : Mark::None;
    }
    return answer;
  }
  return {};
}

} // namespace

replay::StepIndex nextStepAbout(const Highlight &things, const replay::Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  replay::State state = cursor.state();
  const auto isGone = [&](const Thing &thing) {
    const auto *id = std::get_if<trace::InstructionId>(&thing);
    return id != nullptr && !state.has(*id);
  };
  for (replay::StepIndex index = cursor.index() + 1; index < timeline.size(); ++index) {
    state.apply(timeline[index]);
    const Highlight subject = subjectOf(timeline[index].event, state);
    if (std::ranges::find_first_of(subject, things) != subject.end() ||
        std::ranges::any_of(things, isGone))
      return index;
  }
  return SIZE_MAX;
}

Answer answerTo(const QString &text, const replay::Cursor &cursor) {
  if (!text.startsWith("next ") || text.contains(" -> "))
    return {{findThing(text, cursor)}, cursor.index()};
  const QString kind = text.section(' ', 1).trimmed();
  Answer answer = kind == "loss" ? nextLoss(cursor) : nextOfKind(kind.toStdString(), cursor);
  if (answer.things.empty())
    throw replay::BadStep(("no " + kind + " that is about something to click follows step " +
                           QString::number(cursor.index()))
                              .toStdString());
  return answer;
}

} // namespace cglens::views
