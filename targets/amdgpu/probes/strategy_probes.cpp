// AMDGPU's variations on the machine scheduler's generic strategies.
#include "engine/record/scheduling/strategy_probe.h"

namespace cglens::record {

CGLENS_PICK_PROBE(pickGcn, "16GCNSchedStrategy", llvm::GenericScheduler)
CGLENS_PRE_RA_PROBE(compareGcnMaxIlp, "22GCNMaxILPSchedStrategy")
CGLENS_PRE_RA_PROBE(compareGcnMemoryClause, "31GCNMaxMemoryClauseSchedStrategy")

} // namespace cglens::record
