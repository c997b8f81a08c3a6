// Asks the target what building the units of a DAG depends on, before LLVM builds them.
#pragma once

#include "engine/record/probes/private_layouts.h"
#include "engine/record/selection/dag_shadow.h"
#include "engine/trace/scheduling/target_answers.h"

namespace cglens::record {

trace::TargetAnswers askTarget(const ScheduleDAGSDNodes &scheduler, const DagShadow &dag,
                               FunctionTables &tables);

} // namespace cglens::record
