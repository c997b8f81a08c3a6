#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target aarch64() {
  return {{"aarch64", "arm64"}, {"aarch64-linux-gnu", "arm64-apple-macosx"}};
}

} // namespace cglens::targets
