#pragma once

#include "targets/amdgpu/waits.h"
#include "targets/target.h"

namespace cglens::targets {

inline Target amdgpu() {
  return {.architectures = {"amdgcn"},
          .triples = {"amdgcn-amd-amdhsa", "amdgcn-amd-amdpal"},
          .rewrites = {{"finalize-isel", "SI_INDIRECT_", "Waterfall loop",
                        "M0 holds one index for the whole wave, but the lanes may each want "
                        "another. Each round takes the index of the first lane that is left, "
                        "serves all lanes that share it, and turns them off."}},
          .elaborate = explainWait,
          .conventions = {.runsBothArms = true}};
}

inline Target r600() {
  return {.architectures = {"r600"}, .conventions = {.structuredFrom = "amdgpustructurizer"}};
}

} // namespace cglens::targets
