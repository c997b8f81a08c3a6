#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target amdgpu() { return {{"amdgcn"}, {"amdgcn-amd-amdhsa", "amdgcn-amd-amdpal"}}; }

} // namespace cglens::targets
