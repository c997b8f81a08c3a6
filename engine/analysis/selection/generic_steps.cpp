#include "engine/analysis/selection/generic_steps.h"

#include "engine/trace/walk.h"

namespace cglens::analysis {

trace::InstructionId workedOn(const trace::Step &step) {
  if (!step.is(trace::Family::Gisel) && !step.is(trace::Family::Fastisel))
    return {};
  return trace::partsOf<trace::InstructionId>(step.event, trace::role::Subject).front();
}

bool startsFromIr(const trace::Step &step) {
  return step.is(trace::Family::Fastisel) || step.as<trace::event::GiselTranslate>() != nullptr;
}

} // namespace cglens::analysis
