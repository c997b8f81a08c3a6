#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target powerpc() { return {{"powerpc", "ppc"}, {"powerpc64le-linux-gnu"}}; }

} // namespace cglens::targets
