// Makes LLVM's own scheduler arrive at an order that a person chose.
#pragma once

#include "engine/record/probes/private_layouts.h"
#include "engine/trace/experiment.h"

namespace cglens::record {

/// Builds the graph, by `build` unless clustering is off, and ties each unit to the one before it
/// with an artificial edge. Ends the process if the order is none of that graph's.
void buildInOrder(ScheduleDAGSDNodes &scheduler, const trace::ForcedOrder &order,
                  llvm::function_ref<void()> build);

} // namespace cglens::record
