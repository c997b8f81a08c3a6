// The machine scheduler's generic strategies. A target's variations on them are in its folder.
#include "engine/record/scheduling/strategy_probe.h"

namespace cglens::record {

CGLENS_PICK_PROBE(pickGeneric, "16GenericScheduler", llvm::GenericScheduler)
CGLENS_PICK_PROBE(pickPostGeneric, "20PostGenericScheduler", llvm::PostGenericScheduler)
CGLENS_PRE_RA_PROBE(compareGeneric, "16GenericScheduler")
CGLENS_POST_RA_PROBE(comparePostGeneric, "20PostGenericScheduler")

} // namespace cglens::record
