#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target x86() {
  return {{"x86", "i386", "i686"},
          {"x86_64-linux-gnu", "x86_64-pc-windows-msvc", "i686-linux-gnu"},
          "-march="};
}

} // namespace cglens::targets
