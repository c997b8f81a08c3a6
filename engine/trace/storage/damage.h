// How the parts of the reader refuse a record.
#pragma once

#include "engine/trace/records.h"

namespace cglens::trace {

/// An enum has a value that this version lacks, and no other could stand for it truly.
class UnknownValue : public TraceError {
public:
  explicit UnknownValue(std::string_view type)
      : TraceError("the trace has a " + std::string(type) +
                   " that this cglens does not know: it is damaged, or a newer cglens opens it") {}
};

inline void require(bool holds, std::string_view fault) {
  if (!holds)
    throw TraceError("the trace is damaged: " + std::string(fault));
}

} // namespace cglens::trace
