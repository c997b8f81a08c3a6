// A function's findings, by the rules that bind its target.
#pragma once

#include "engine/analysis/checks/findings.h"
#include "targets/target.h"

namespace cglens::targets {

struct Findings : analysis::Findings {
  explicit Findings(const replay::Timeline &timeline)
      : analysis::Findings(timeline, targetOf(timeline.trace().run().triple).conventions) {}
};

} // namespace cglens::targets
