#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target x86() {
  return {.architectures = {"x86", "i386", "i686"},
          .triples = {"x86_64-linux-gnu", "x86_64-pc-windows-msvc", "i686-linux-gnu"},
          .clangCpuFlag = "-march=",
          // It clears the upper halves, which have no register units of their own.
          .conventions = {.overstated = {"VZEROUPPER"}}};
}

} // namespace cglens::targets
