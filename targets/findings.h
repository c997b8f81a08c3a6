// A function's findings and changes of value, by the rules that bind its target.
#pragma once

#include "engine/analysis/checks/findings.h"
#include "engine/analysis/flow/changes.h"
#include "targets/target.h"

namespace cglens::targets {

struct Findings : analysis::Findings {
  explicit Findings(const replay::Timeline &timeline)
      : analysis::Findings(timeline, targetOf(timeline.trace().run().triple).conventions) {}
};

struct ValueChanges : analysis::flow::Changes {
  explicit ValueChanges(const replay::Timeline &timeline,
                        std::span<const std::string> preserving = {})
      : Changes(timeline, targetOf(timeline.trace().run().triple).conventions, preserving) {}
};

/// Both in one list, earliest first. A wrong location costs only debug info, and what is unproven
/// is a note.
struct AllFindings {
  explicit AllFindings(const replay::Timeline &timeline);

  std::vector<analysis::Finding> sure;
  std::vector<analysis::Finding> withUnproven;
};

} // namespace cglens::targets
