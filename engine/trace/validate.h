// Checks that decoded records refer only to things that exist, so that replay needs no checks.
#pragma once

#include "engine/trace/records.h"

#include <deque>

namespace cglens::trace {

/// Each throws TraceError, naming the first fault.
void validate(const Subtarget &subtarget);
void validate(const FunctionTrace &function, std::size_t passCount,
              const std::deque<Subtarget> &subtargets);

} // namespace cglens::trace
