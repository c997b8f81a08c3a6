#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target mips() {
  return {.architectures = {"mips"},
          .triples = {"mipsel-linux-gnu"},
          .clangCpuFlag = "-march=",
          .rewrites = {{"mips-pseudo-instruction-expansion-pass", "ATOMIC_",
                        "Load-linked/store-conditional loop",
                        "The store succeeds only if nothing has written to the address since the "
                        "load, so the pair is tried until it does. It is expanded after "
                        "allocation, because a spill between the two could make it fail for ever."},
                       {"mips-branch-expansion", "", "Long branch",
                        "A branch reaches 128 KB either way. One that must go further jumps "
                        "instead, and in position-independent code first works out the address "
                        "from its own. Each block is first cut down to one branch."}}};
}

} // namespace cglens::targets
