#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target mips() { return {{"mips"}, {"mipsel-linux-gnu"}, "-march="}; }

} // namespace cglens::targets
