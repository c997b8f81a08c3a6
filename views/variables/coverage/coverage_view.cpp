// The Coverage view, and what `show` gives of it.
#include "views/registry.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/range_words.h"
#include "views/answers/json.h"
#include "views/variables/coverage/coverage_scene.h"

namespace cglens::views {

namespace {

using replay::Cursor;

QJsonObject coverageJson(const Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  const auto &coverage = timeline.derived<analysis::Coverage>();
  const analysis::Covered total = coverage.total(timeline);
  return {{"unit", coverage.inBytes ? "bytes" : "instructions"},
          {"scope", total.scope},
          {"covered", total.covered},
          {"drops", jsonArray(total.losses, [&](const analysis::Loss &loss) {
             return QJsonObject{{"step", json(loss.step)},
                                {"pass", json(timeline.pass(loss.step).name)},
                                {"pass_instance", json(timeline.pass(loss.step).instance)},
                                {"size", loss.size}};
           })}};
}

QStringList coverageText(const Cursor &cursor) {
  const replay::Timeline &timeline = cursor.timeline();
  QStringList lines;
  if (timeline.function().variables.empty())
    return {qt(analysis::whyNoVariables(timeline, 0))};
  const analysis::Covered total = timeline.derived<analysis::Coverage>().total(timeline);
  lines.append("In the end, variables have a location over " +
               qt(analysis::percent(total.shareAfter(timeline.last()))) +
               " of their scopes. Lost (inferred):");
  for (const analysis::Loss &loss : total.losses)
    lines.append(qt(analysis::percent(loss.size / total.scope)).rightJustified(8) + "  " +
                 (loss.step == 0 ? "in the input" : qt(timeline.pass(loss.step).spelling())));
  return lines;
}

} // namespace

template <> ViewInfo describeView<View::Coverage>() {
  return {.name = "coverage",
          .title = "Coverage",
          .place = Place::Second,
          .subject = trace::Subject::Variables,
          .make = coverageScene,
          .json = coverageJson,
          .text = coverageText,
          .growsPane = true,
          .wide = true,
          .showsWholeRun = true,
          .staysOnShow = [](const Session &) { return true; },
          .notInLogs = "the variables and their scopes"};
}

} // namespace cglens::views
