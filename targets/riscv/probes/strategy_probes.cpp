// RISC-V's variations on the machine scheduler's generic strategies.
#include "engine/record/scheduling/strategy_probe.h"

namespace cglens::record {

#if LLVM_VERSION_MAJOR >= 22
CGLENS_PRE_RA_PROBE(compareRiscV, "30RISCVPreRAMachineSchedStrategy")
#endif

} // namespace cglens::record
