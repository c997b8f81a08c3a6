// AMDGPU's variations on the machine scheduler's generic strategies.
#include "engine/record/scheduling/strategy_probe.h"

namespace cglens::record {

CGLENS_PICK_PROBE(pickGcn, "16GCNSchedStrategy", llvm::GenericScheduler)
CGLENS_PRE_RA_PROBE(compareGcnMaxIlp, "22GCNMaxILPSchedStrategy")
#if LLVM_VERSION_MAJOR >= 20
CGLENS_PRE_RA_PROBE(compareGcnMemoryClause, "31GCNMaxMemoryClauseSchedStrategy")
#endif

} // namespace cglens::record
