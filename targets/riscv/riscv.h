#pragma once

#include "targets/target.h"

namespace cglens::targets {

inline Target riscv() { return {{"riscv"}, {"riscv64-linux-gnu", "riscv32-unknown-elf"}}; }

} // namespace cglens::targets
