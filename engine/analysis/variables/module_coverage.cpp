#include "engine/analysis/variables/module_coverage.h"

#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/range_words.h"

namespace cglens::analysis {

std::vector<VariableSummary> summariseVariables(const replay::Timeline &timeline) {
  const trace::FunctionTrace &function = timeline.function();
  std::vector<VariableSummary> all;
  for (std::size_t index = 0; index < function.variables.size(); ++index) {
    const Covered &covered = timeline.derived<Coverage>().variables[index];
    if (covered.scope == 0)
      continue;
    VariableSummary &line = all.emplace_back(
        VariableSummary{function.id, trace::VariableId(index), function.variables[index].name,
                        originOf(function, function.variables[index]), covered.scope,
                        covered.covered / covered.scope, covered.lost() / covered.scope});
    std::map<replay::StepIndex, double> byPass;
    for (const Loss &loss : covered.losses)
      byPass[timeline.outermost(loss.step)] += loss.size;
    const auto worst = std::ranges::max_element(covered.losses, {}, [&](const Loss &loss) {
      return byPass[timeline.outermost(loss.step)];
    });
    if (worst != covered.losses.end())
      std::tie(line.pass, line.step, line.summary) =
          std::tuple(worst->step == 0 ? "input" : timeline.pass(worst->step).spelling(),
                     worst->step, worst->summary);
  }
  return all;
}

} // namespace cglens::analysis
