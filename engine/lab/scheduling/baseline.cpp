#include "engine/lab/scheduling/baseline.h"

namespace cglens::lab {

trace::Experiment baselineFor(trace::Experiment current, const trace::ForcedOrder &order,
                              std::string_view pass) {
  current.order.reset();
  current.stopsAfterEdits = false;
  if (order.instructions.empty()) {
    // Another order of a DAG makes other machine code, of which those edits know nothing.
    std::erase_if(current.edits,
                  [](const trace::WorkbenchEdit &edit) { return edit.onMachineCode; });
    current.withoutLaterSchedulers = true;
  } else if (pass == "machine-scheduler") {
    for (const char *flag : {"-enable-post-misched=false", "-disable-post-ra"})
      if (std::ranges::count(current.llcFlags, flag) == 0)
        current.llcFlags.emplace_back(flag);
  }
  return current;
}

} // namespace cglens::lab
