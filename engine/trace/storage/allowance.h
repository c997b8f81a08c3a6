// How much memory reading may take. A few bytes of a trace can stand for a great deal, so each list
// is charged for before it is made.
#pragma once

#include "engine/trace/records.h"

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>

namespace cglens::trace {

inline constexpr std::size_t DefaultAllowance = std::size_t{2} << 30U;

/// While one exists, it limits what its thread unpacks.
class Allowance {
public:
  explicit Allowance(std::size_t bytes)
      : limit_(bytes), used_(std::make_shared<std::atomic<std::size_t>>()),
        outer_(std::exchange(current, this)) {}
  /// For another thread, which draws on the same memory.
  explicit Allowance(const Allowance *shared)
      : limit_(shared->limit_), used_(shared->used_), outer_(std::exchange(current, this)) {}
  Allowance(const Allowance &) = delete;
  Allowance &operator=(const Allowance &) = delete;
  ~Allowance() { current = outer_; }

  /// Throws TraceError when it is used up. Small charges are gathered first, so each thread may
  /// overdraw it by a thousandth.
  static void charge(std::size_t bytes) {
    if (current == nullptr)
      return;
    current->gathered_ += bytes;
    if (current->gathered_ > current->limit_ / 1024)
      current->settle();
  }

private:
  void settle() {
    *used_ += std::exchange(gathered_, 0);
    if (*used_ > limit_)
      throw TraceError("reading this part of the trace would take more than the limit of " +
                       std::to_string(limit_ >> 20U) + " MiB of memory");
  }

  static inline thread_local Allowance *current = nullptr; // NOLINT(readability-identifier-naming)
  std::size_t limit_;
  std::shared_ptr<std::atomic<std::size_t>> used_;
  std::size_t gathered_ = 0;
  Allowance *outer_;
};

} // namespace cglens::trace
