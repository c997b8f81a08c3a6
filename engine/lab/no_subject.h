// Thrown where a lab is opened on a run that gives it nothing to work on.
#pragma once

#include <stdexcept>

namespace cglens::lab {

class NoSubject : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace cglens::lab
