// RISC-V's variations on the machine scheduler's generic strategies.
#include "engine/record/scheduling/strategy_probe.h"

namespace cglens::record {

CGLENS_PRE_RA_PROBE(compareRiscV, "30RISCVPreRAMachineSchedStrategy")

} // namespace cglens::record
