#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target aarch64() {
  return {
      .architectures = {"aarch64", "arm64"},
      .triples = {"aarch64-linux-gnu", "arm64-apple-macosx"},
      .rewrites = {{"branch-relaxation", "", "Branch relaxation",
                    "TBZ and TBNZ reach 32 KB either way, CBZ and B.cond 1 MB, and B 128 MB. When "
                    "a target is too far, the opposite branch skips a B that can reach it."}},
      // Only a few system registers hold the flags.
      .conventions = {.overstated = {"MRS"}}};
}

} // namespace cglens::targets
