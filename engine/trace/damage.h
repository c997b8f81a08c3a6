// How the parts of the reader refuse a record.
#pragma once

#include "engine/trace/records.h"

namespace cglens::trace {

inline void require(bool holds, std::string_view fault) {
  if (!holds)
    throw TraceError("the trace is damaged: " + std::string(fault));
}

} // namespace cglens::trace
