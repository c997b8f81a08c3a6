#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target powerpc() {
  return {.architectures = {"powerpc", "ppc"},
          .triples = {"powerpc64le-linux-gnu"},
          .rewrites = {{"finalize-isel", "ATOMIC_", "Load-linked/store-conditional loop",
                        "The store succeeds only if nothing has written to the address since the "
                        "load, so the pair is tried until it does."},
                       {"ppc-atomic-expand", "ATOMIC_", "Load-linked/store-conditional loop",
                        "The store succeeds only if nothing has written to the address since the "
                        "load, so the pair is tried until it does. It is expanded after "
                        "allocation, because a spill between the two could make it fail for ever."},
                       {"ppc-reduce-cr-ops", "", "Condition-register split",
                        "Logic on condition-register bits is slow, so one branch on their "
                        "combination becomes two branches, one on each bit."}}};
}

} // namespace cglens::targets
