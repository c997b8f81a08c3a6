#include "views/lessons/question.h"

#include "engine/analysis/variables/coverage.h"
#include "engine/replay/navigation.h"
#include "views/relatives.h"
#include "views/thing_names.h"

namespace cglens::views {

namespace {

/// What a step is about, among the things that are there before it.
template <class Event> Highlight subjectOf(const Event &event, const replay::State &state) {
  const trace::RegionId region =
      state.schedule.region != nullptr ? state.schedule.region->id : trace::RegionId();
  if constexpr (std::is_same_v<Event, trace::event::SchedPick>)
    return {UnitId{region, event.unit}};
  else if constexpr (std::is_same_v<Event, trace::event::SchedClone>)
    return {UnitId{region, event.original}};
  else if constexpr (requires { event.nodes; })
    return {event.nodes.begin(), event.nodes.end()};
  else if constexpr (requires { event.replaced; })
    return {event.replaced};
  else if constexpr (requires { event.former; })
    return {EdgeId{event.from, event.former}};
  else if constexpr (requires { event.between; } || Event::Kind == "edge.remove" ||
                     Event::Kind == "edge.refuse")
    return {EdgeId{event.from, event.to}};
  else if constexpr (requires { event.from; })
    return {event.from};
  else if constexpr (requires { event.reg; })
    return {analysis::Value{analysis::Value::Kind::Virtual, event.reg}};
  else if constexpr (requires { event.instruction; })
    return {event.instruction};
  else if constexpr (Event::Kind == "block.erase")
    return {event.block};
  else
    return {};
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
    Answer answer{std::visit([&](const auto &event) { return subjectOf(event, state); },
                             timeline[index].event),
                  index};
    if (const auto *pick = timeline[index].as<trace::event::SchedPick>()) {
      for (const trace::Waiting &waiting : pick->pending)
        answer.choices[waiting.unit] = Mark::Pending;
      for (const trace::UnitNumber unit : pick->ready)
        answer.choices[unit] = Mark::Ready;
    }
    return answer;
  }
  return {};
}

} // namespace

bool Answer::accepts(const Thing &clicked, const replay::Cursor &cursor) const {
  Highlight meant = relativesOf(clicked, cursor);
  if (const auto *instruction = std::get_if<trace::InstructionId>(&clicked))
    meant.insert(cursor.state().blockOf(*instruction));
  return std::ranges::find_first_of(meant, things) != meant.end();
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
