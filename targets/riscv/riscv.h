#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target riscv() {
  return {
      .architectures = {"riscv"},
      .triples = {"riscv64-linux-gnu", "riscv32-unknown-elf"},
      .rewrites = {{"riscv-expand-atomic-pseudo", "Pseudo", "Load-linked/store-conditional loop",
                    "The store succeeds only if nothing has written to the address since the load, "
                    "so the pair is tried until it does. It is expanded after allocation, because "
                    "a spill between the two could make it fail for ever."},
                   {"finalize-isel", "Select_", "Select diamond",
                    "With no conditional move, a select becomes a branch round an empty block, and "
                    "a PHI."}}};
}

} // namespace cglens::targets
