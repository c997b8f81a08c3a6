// How much memory reading may take. A few bytes of a trace can stand for a great deal, so each list
// is charged for before it is made.
#pragma once

#include "engine/trace/records.h"

#include <cstddef>
#include <string>
#include <utility>

namespace cglens::trace {

inline constexpr std::size_t DefaultAllowance = std::size_t{2} << 30U;

/// While one exists, it limits what its thread unpacks.
class Allowance {
public:
  explicit Allowance(std::size_t bytes) : limit_(bytes), outer_(std::exchange(current, this)) {}
  Allowance(const Allowance &) = delete;
  Allowance &operator=(const Allowance &) = delete;
  ~Allowance() { current = outer_; }

  /// Throws TraceError when it is used up.
  static void charge(std::size_t bytes) {
    if (current == nullptr)
      return;
    current->used_ += bytes;
    if (current->used_ > current->limit_)
      throw TraceError("reading this part of the trace would take more than the limit of " +
                       std::to_string(current->limit_ >> 20U) + " MiB of memory");
  }

private:
  static inline thread_local Allowance *current = nullptr; // NOLINT(readability-identifier-naming)
  std::size_t limit_;
  std::size_t used_ = 0;
  Allowance *outer_;
};

} // namespace cglens::trace
