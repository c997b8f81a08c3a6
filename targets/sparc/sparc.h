#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target sparc() {
  return {.architectures = {"sparc"},
          .triples = {"sparc-linux-gnu"},
          .rewrites = {{"finalize-isel", "SELECT_CC", "Select diamond",
                        "With no conditional move for it, a select becomes a branch round an empty "
                        "block, and a PHI that takes the value of the path that was run."}}};
}

} // namespace cglens::targets
