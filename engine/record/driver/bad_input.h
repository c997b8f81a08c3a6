// The input or the flags are at fault, and nothing was recorded.
#pragma once

#include <stdexcept>

namespace cglens::record {

class BadInput : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace cglens::record
