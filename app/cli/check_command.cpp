// cglens check
#include "app/cli/invocation.h"

#include "engine/analysis/checks/findings.h"
#include "engine/analysis/narration/wording.h"
#include "views/answers/json.h"

#include <fmt/format.h>

#include <iostream>

namespace cglens::app {

void runCheck(Invocation &invocation) {
  invocation.open();
  QJsonArray all;
  std::size_t mild = 0;
  for (const trace::FunctionId function : invocation.functions()) {
    const auto timeline = invocation.timeline(function);
    for (const auto &[step, violation] : timeline->derived<analysis::Findings>().all) {
      invocation.setFound();
      mild += isMild(violation.rule) ? 1 : 0;
      all.append(QJsonObject{{"function", views::json(timeline->info().name)},
                             {"step", views::json(step)},
                             {"pass", views::json(timeline->pass(step).name)},
                             {"pass_instance", views::json(timeline->pass(step).instance)},
                             {"rule", views::json(nameOf(violation.rule))},
                             {"class", isMild(violation.rule) ? "debug-info" : "code"},
                             {"summary", views::json(violation.summary)},
                             {"block_id", views::json(violation.block)},
                             {"instruction_id", views::json(violation.instruction)}});
      if (!invocation.has("json"))
        std::cout << fmt::format("{}, step {}, {}: {} [{}{}]\n", timeline->info().demangled, step,
                                 step == 0 ? "the input" : timeline->pass(step).spelling(),
                                 violation.summary, nameOf(violation.rule),
                                 isMild(violation.rule) ? ", costs only debug info" : "");
    }
  }
  if (invocation.has("json"))
    print(compactJson({{"findings", all}}));
  else
    std::cout << (all.empty() ? "No findings"
                              : analysis::counted(static_cast<std::size_t>(all.size()), "finding"))
              << (mild > 0 ? fmt::format(", {} only of debug info.\n", mild) : ".\n");
}

} // namespace cglens::app
