#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target spirv() {
  return {.architectures = {"spirv"}, .conventions = {.registersAreGlobal = true}};
}

} // namespace cglens::targets
