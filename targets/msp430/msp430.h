#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target msp430() {
  return {.architectures = {"msp430"},
          .triples = {"msp430-none-elf"},
          .rewrites = {{"finalize-isel", "Select", "Select diamond",
                        "MSP430 has no conditional move, so a select becomes a branch round an "
                        "empty block, and a PHI."},
                       {"finalize-isel", "S", "Shift loop",
                        "MSP430 shifts by one bit at a time. A shift by a variable becomes a loop "
                        "that counts it down, which is skipped for zero."}}};
}

} // namespace cglens::targets
