#include "targets/target.h"

#include "targets/aarch64/aarch64.h"
#include "targets/amdgpu/amdgpu.h"
#include "targets/arm/arm.h"
#include "targets/mips/mips.h"
#include "targets/msp430/msp430.h"
#include "targets/powerpc/powerpc.h"
#include "targets/riscv/riscv.h"
#include "targets/sparc/sparc.h"
#include "targets/spirv/spirv.h"
#include "targets/systemz/systemz.h"
#include "targets/webassembly/webassembly.h"
#include "targets/x86/x86.h"

#include <array>

namespace cglens::targets {

std::span<const Target> allTargets() {
  static const std::array Targets{x86(),         aarch64(), arm(),    riscv(), powerpc(),
                                  systemz(),     mips(),    amdgpu(), sparc(), msp430(),
                                  webassembly(), spirv(),   r600()};
  return Targets;
}

const Target &targetOf(std::string_view triple) {
  static const Target Defaults;
  for (const Target &target : allTargets())
    for (const std::string_view architecture : target.architectures)
      if (triple.starts_with(architecture))
        return target;
  return Defaults;
}

} // namespace cglens::targets
