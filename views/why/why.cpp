#include "views/why/why.h"

#include "engine/analysis/cfg/motion/frequencies.h"
#include "engine/analysis/scheduling/reasons.h"
#include "engine/analysis/why/selection_causes.h"
#include "targets/explain.h"
#include "views/answers/json.h"
#include "views/panes/article.h"

namespace cglens::views {

/// A whole pass's sentence is about much else, and a pick's is long.
static std::string summaryOf(const analysis::Cause &cause, const replay::Cursor &cursor) {
  if (const auto *pick = cursor.step().as<trace::event::SchedPick>())
    return "It is picked: " + std::string(analysis::textOf(pick->reason).meaning) + ".";
  if (cause.lead.empty())
    return targets::explain(cursor).summary;
  if (const auto *id = std::get_if<trace::InstructionId>(&cause.subject))
    if (const std::string frequencies = analysis::frequenciesOfMove(cursor, *id);
        !frequencies.empty())
      return cause.lead + " " + frequencies;
  const bool named = cursor.step().as<trace::event::Rewrite>() != nullptr ||
                     cursor.step().as<trace::event::DagRewrite>() != nullptr;
  return named ? targets::explain(cursor).title + ". " + cause.lead : cause.lead;
}

static std::vector<ToldCause> tell(const std::shared_ptr<const replay::Timeline> &timeline,
                                   const std::vector<analysis::Cause> &causes) {
  std::vector<ToldCause> all;
  replay::Cursor cursor(timeline);
  for (const analysis::Cause &cause : causes) {
    cursor.moveTo(cause.step);
    all.push_back(
        {cause, qt(summaryOf(cause, cursor)), cause.inferred || cursor.step().inferred()});
  }
  return all;
}

std::vector<ToldCause> tellCauses(const std::shared_ptr<const replay::Timeline> &timeline,
                                  trace::InstructionId id) {
  return tell(timeline, analysis::causesOf(*timeline, id));
}

std::vector<ToldCause> tellCauses(const std::shared_ptr<const replay::Timeline> &timeline,
                                  trace::NodeId id, replay::StepIndex last) {
  return tell(timeline, analysis::causesOf(*timeline, id, last));
}

void describeCauses(Article &article, const replay::Cursor &cursor,
                    const std::vector<ToldCause> &causes) {
  article.section("Why?");
  for (const ToldCause &told : causes) {
    const replay::StepIndex step = told.cause.step;
    article.link(step == 0 ? "input" : qt(cursor.timeline().pass(step).spelling()), told.cause,
                 told.summary + (told.inferred ? " (inferred)" : ""), step == cursor.index());
  }
}

QJsonObject causeJson(const replay::Timeline &timeline, const ToldCause &told) {
  const replay::StepIndex step = told.cause.step;
  return {{"step", json(step)},
          {"pass", json(timeline.pass(step).name)},
          {"pass_instance", json(timeline.pass(step).instance)},
          {"kind", json(timeline[step].kind())},
          {"summary", told.summary},
          {"inferred", told.inferred}};
}

} // namespace cglens::views
