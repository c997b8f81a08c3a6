#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target systemz() {
  return {
      .architectures = {"s390x", "systemz"},
      .triples = {"s390x-linux-gnu"},
      .clangCpuFlag = "-march=",
      .rewrites = {{"systemz-post-rewrite", "LOCRMux", "Conditional move to a branch",
                    "No instruction moves conditionally between the high and the low half of a "
                    "register. Where allocation has mixed the two, a branch skips a plain copy."},
                   {"systemz-post-rewrite", "SELRMux", "Conditional move to a branch",
                    "No instruction selects between the high and the low half of a register. Where "
                    "allocation has mixed the two, a branch skips a plain copy."}}};
}

} // namespace cglens::targets
