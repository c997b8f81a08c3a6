// Marks a function of the recorder's that is only passing a call on to LLVM.
//
// A crash is the recorder's own unless the innermost of its functions on the stack holds one of
// these. So it must be a local of the very function that makes the call.
#pragma once

#include <utility>

namespace cglens::record {

class PassingOn {
public:
  PassingOn() : outer_(std::exchange(innermost, this)) {}
  PassingOn(const PassingOn &) = delete;
  PassingOn &operator=(const PassingOn &) = delete;
  ~PassingOn() { innermost = outer_; }

  static inline const PassingOn *innermost = nullptr;

private:
  const PassingOn *outer_;
};

} // namespace cglens::record
