// What the steps of GlobalISel and FastISel have in common.
#pragma once

#include "engine/trace/step.h"

namespace cglens::analysis {

/// The instruction that the step worked on, which in translation is of the IR. None for a step of
/// another family.
trace::InstructionId workedOn(const trace::Step &step);

/// It turns IR into machine code.
bool startsFromIr(const trace::Step &step);

} // namespace cglens::analysis
