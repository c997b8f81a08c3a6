// Makes LLVM's own scheduler arrive at an order that a person chose.
#pragma once

#include "engine/record/function_recording.h"
#include "engine/record/probes/private_layouts.h"
#include "engine/trace/experiment.h"

#include <llvm/CodeGen/ScheduleDAGInstrs.h>

namespace cglens::record {

/// Builds the graph, by `build` unless clustering is off, and ties each unit to the one before it
/// with an artificial edge. Ends the process if the order is none of that graph's.
void buildInOrder(ScheduleDAGSDNodes &scheduler, const trace::ForcedOrder &order,
                  llvm::function_ref<void()> build);

/// Does the same to a graph of machine instructions that has just been built, if it is the order's
/// region, or a later one of that pass with the same instructions. A graph that does not allow the
/// order is left alone: a scheduler may rename registers, and then build it again.
void tieInOrder(FunctionRecording &function, llvm::ScheduleDAGInstrs &dag,
                const trace::ForcedOrder &order);

} // namespace cglens::record
