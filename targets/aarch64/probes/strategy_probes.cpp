// AArch64's variations on the machine scheduler's generic strategies.
#include "engine/record/scheduling/strategy_probe.h"

namespace cglens::record {

CGLENS_POST_RA_PROBE(comparePostAArch64, "26AArch64PostRASchedStrategy")

} // namespace cglens::record
