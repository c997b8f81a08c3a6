#include "views/lessons/marking/graded_plan.h"

#include "engine/replay/navigation.h"
#include "views/lessons/question.h"
#include "views/lessons/staging.h"
#include "views/thing_names.h"

#include <QRegularExpression>

namespace cglens::views {

namespace {

struct StopFacts {
  replay::StepIndex reach = 0;          ///< The latest step that its pictures tell of.
  replay::StepIndex horizon = SIZE_MAX; ///< The first that tells of its answer.
  Highlight answers;
  QStringList names; ///< Of those.
  Highlight pointedAt;
};

StopFacts factsOf(const Stop &stop, replay::Cursor &cursor) try {
  const Staging staging = stagingOf(stop, cursor);
  StopFacts facts{.reach = staging.step, .pointedAt = highlightOf(staging.selected, cursor)};
  for (const Sight sight : staging.sights)
    if (sceneOf(sight.view, cursor, {.mode = sight.mode, .hidesClues = true}).showsLaterSteps)
      facts.reach = cursor.timeline().last();
  for (const Annotation &one : staging.annotations)
    facts.pointedAt.merge(highlightOf({one.on, one.to.value_or(one.on)}, cursor));
  if (stop.question.isEmpty())
    return facts;
  const Answer answer = answerTo(stop.answer, cursor);
  // What LLVM goes on to do with a thing tells on it, also where the question is of this step.
  if (const replay::StepIndex shown =
          answer.step > staging.step ? answer.step : nextStepAbout(answer.things, cursor);
      shown != SIZE_MAX)
    facts.horizon = std::max(staging.step + 1, cursor.timeline().first(shown));
  facts.answers = answer.things;
  for (const Thing &thing : answer.things)
    facts.names << nameOf(thing, cursor) << shownName(thing, cursor);
  return facts;
} catch (const replay::BadStep &error) {
  throw misfit(stop, error);
}

bool tellsOf(const StopFacts &earlier, const Stop &stop, const StopFacts &facts) {
  const QString words =
      (QStringList{stop.title, stop.prose, stop.question} + stop.labels).join(' ');
  return std::ranges::find_first_of(facts.pointedAt, earlier.answers) != facts.pointedAt.end() ||
         std::ranges::any_of(earlier.names, [&](const QString &name) {
           return words.simplified().contains(
               QRegularExpression(R"((?<!\w))" + QRegularExpression::escape(name) + R"((?!\w))"));
         });
}

} // namespace

GradedPlan gradedPlanOf(const Lesson &lesson,
                        const std::shared_ptr<const replay::Timeline> &timeline) {
  replay::Cursor cursor(timeline);
  std::vector<StopFacts> facts;
  facts.reserve(lesson.stops.size());
  for (const Stop &stop : lesson.stops)
    facts.push_back(factsOf(stop, cursor));

  GradedPlan plan;
  std::vector<std::size_t> questions;
  for (std::size_t index = 0; index < facts.size(); ++index) {
    const Stop &stop = lesson.stops[index];
    if (stop.question.isEmpty())
      continue;
    const auto conflict = std::ranges::find_if(questions, [&](std::size_t earlier) {
      return facts[index].reach >= facts[earlier].horizon ||
             facts[earlier].reach >= facts[index].horizon ||
             tellsOf(facts[earlier], stop, facts[index]);
    });
    if (facts[index].reach >= facts[index].horizon)
      plan.omissions << "'" + stop.title + "' is left out, as its own view shows the answer";
    else if (conflict != questions.end())
      plan.omissions << "'" + stop.title + "' is left out, as it or '" +
                            lesson.stops[*conflict].title + "' would give the other's answer away";
    else
      plan.horizon = std::min(plan.horizon, facts[questions.emplace_back(index)].horizon);
  }
  if (questions.empty())
    throw BadLesson(
        (QStringList{"the lesson has no question to mark"} + plan.omissions).join("; "));
  for (std::size_t index = 0; index < questions.front(); ++index)
    if (facts[index].reach < plan.horizon && lesson.stops[index].question.isEmpty())
      plan.stops.push_back(index);
  plan.stops.insert(plan.stops.end(), questions.begin(), questions.end());
  return plan;
}

} // namespace cglens::views
