// The run that a forced order is made in, and held against.
#pragma once

#include "engine/trace/experiment.h"

namespace cglens::lab {

/// `current`, with no order and with the schedulers after `pass` off, as they would undo one.
trace::Experiment baselineFor(trace::Experiment current, const trace::ForcedOrder &order,
                              std::string_view pass);

} // namespace cglens::lab
