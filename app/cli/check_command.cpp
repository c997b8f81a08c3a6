// cglens check
#include "app/cli/invocation.h"

#include "engine/analysis/narration/wording.h"
#include "targets/findings.h"
#include "views/answers/json.h"

#include <fmt/format.h>

#include <iostream>

namespace cglens::app {

namespace {

using analysis::Severity;

QJsonObject jsonOf(const replay::Timeline &timeline, const analysis::Finding &finding) {
  const auto &[step, violation, change] = finding;
  QJsonObject object{{"function", views::json(timeline.info().name)},
                     {"step", views::json(step)},
                     {"pass", views::json(timeline.pass(step).name)},
                     {"pass_instance", views::json(timeline.pass(step).instance)},
                     {"rule", views::json(nameOf(violation.rule))},
                     {"class", views::json(nameOf(violation.severity))},
                     {"summary", views::json(violation.summary)},
                     {"block_id", views::json(violation.block)},
                     {"instruction_id", views::json(violation.instruction)}};
  if (const auto *crash = timeline[step].as<trace::event::Crash>();
      crash != nullptr && crash->line) {
    object["file"] = views::json(crash->file);
    object["line"] = views::json(*crash->line);
    object["column"] = views::json(crash->column.value_or(0));
  }
  return object;
}

std::string textOf(const replay::Timeline &timeline, const analysis::Finding &finding) {
  constexpr std::array Remarks{"", ", costs only debug info", ", a note: LLVM allows it"};
  const auto &[step, violation, change] = finding;
  return fmt::format("{}, step {}, {}: {} [{}{}]\n", timeline.info().demangled, step,
                     step == 0 ? "the input" : timeline.pass(step).spelling(), violation.summary,
                     nameOf(violation.rule),
                     Remarks.at(static_cast<std::size_t>(violation.severity)));
}

std::string tallyOf(std::map<Severity, std::size_t> &counts) {
  const std::size_t findings = counts[Severity::Code] + counts[Severity::DebugInfo];
  return (findings == 0 ? "No findings" : analysis::counted(findings, "finding")) +
         (counts[Severity::DebugInfo] > 0
              ? fmt::format(", {} only of debug info", counts[Severity::DebugInfo])
              : "") +
         (counts[Severity::Note] > 0 ? ", and " + analysis::counted(counts[Severity::Note], "note")
                                     : "");
}

} // namespace

void runCheck(Invocation &invocation) {
  const std::optional<trace::Outcome> &outcome = invocation.open().outcome();
  invocation.refuseLog("check the code");
  QJsonArray all;
  std::map<Severity, std::size_t> counts;
  for (const trace::FunctionId function : invocation.functions()) {
    const auto timeline = invocation.timeline(function);
    for (const analysis::Finding &finding : timeline->derived<targets::Findings>().all) {
      ++counts[finding.violation.severity];
      all.append(jsonOf(*timeline, finding));
      if (!invocation.has("json"))
        std::cout << textOf(*timeline, finding);
    }
  }
  if (counts[Severity::Code] + counts[Severity::DebugInfo] > 0)
    invocation.setFound();
  // The failure may lie in a function that was not asked for, or in none.
  const bool failed = outcome && outcome->ending == trace::Ending::Crashed;
  if (invocation.has("json"))
    print(compactJson(
        {{"findings", all}, {"failure", failed ? views::json(outcome->message) : QJsonValue()}}));
  else if (failed && !invocation.found())
    std::cout << tallyOf(counts)
              << " in the steps that were checked, but the compilation failed: " << outcome->message
              << '\n';
  else
    std::cout << tallyOf(counts) << ".\n";
}

} // namespace cglens::app
