#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target systemz() { return {{"s390x", "systemz"}, {"s390x-linux-gnu"}, "-march="}; }

} // namespace cglens::targets
