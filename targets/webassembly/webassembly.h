#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target webassembly() {
  return {.architectures = {"wasm"},
          .triples = {"wasm32-unknown-unknown"},
          .conventions = {.structuredFrom = "wasm-cfg-stackify"}};
}

} // namespace cglens::targets
