#include "targets/findings.h"

#include "engine/trace/stable_sort.h"

namespace cglens::targets {

AllFindings::AllFindings(const replay::Timeline &timeline)
    : withUnproven(timeline.derived<Findings>().all) {
  using analysis::Severity;
  for (const analysis::flow::Change &change : timeline.derived<ValueChanges>().all)
    withUnproven.push_back(
        {change.step,
         {.rule = analysis::Rule::Value,
          .instruction = change.instruction ? change.instruction : change.former,
          .summary = change.summary,
          .severity = change.verdict == analysis::flow::Verdict::Unproven ? Severity::Note
                      : change.variable                                   ? Severity::DebugInfo
                                                                          : Severity::Code},
         &change});
  stableSort(withUnproven, std::less(), &analysis::Finding::step);
  std::ranges::copy_if(withUnproven, std::back_inserter(sure), [](const analysis::Finding &one) {
    return one.change == nullptr || one.violation.severity != Severity::Note;
  });
}

} // namespace cglens::targets
