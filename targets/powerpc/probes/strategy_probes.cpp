// PowerPC's variations on the machine scheduler's generic strategies.
#include "engine/record/scheduling/strategy_probe.h"

namespace cglens::record {

CGLENS_PRE_RA_PROBE(comparePowerPc, "21PPCPreRASchedStrategy")
CGLENS_POST_RA_PROBE(comparePostPowerPc, "22PPCPostRASchedStrategy")

} // namespace cglens::record
