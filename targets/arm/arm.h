#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target arm() { return {{"arm", "thumb"}, {"armv7a-none-eabihf", "thumbv7m-none-eabi"}}; }

} // namespace cglens::targets
