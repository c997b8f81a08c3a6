// Within a function's frame, numbers that mostly run on are stored as differences from the last of
// their kind. Those repeat where the numbers never do, so the frame compresses far better.
#pragma once

#include "engine/trace/ids.h"

#include <array>
#include <tuple>

namespace cglens::trace {

class Deltas {
public:
  enum class Series : std::uint8_t { Block, Instruction, Node, Point, Offset, None };

  template <class Tag> static constexpr Series seriesOf(Id<Tag>) {
    return std::is_same_v<Id<Tag>, BlockId>         ? Series::Block
           : std::is_same_v<Id<Tag>, InstructionId> ? Series::Instruction
           : std::is_same_v<Id<Tag>, NodeId>        ? Series::Node
                                                    : Series::None;
  }

  /// In zigzag form: 0, -1, 1, -2 and so on become 0, 1, 2, 3. It wraps round at 32 bits.
  std::uint32_t encode(Series series, std::uint32_t value) {
    const std::uint32_t difference = value - lastOf(series);
    lastOf(series) = value;
    return (difference << 1U) ^ (0U - (difference >> 31U));
  }
  std::uint32_t decode(Series series, std::uint32_t stored) {
    return lastOf(series) += differenceIn(stored);
  }
  static std::uint32_t differenceIn(std::uint32_t stored) {
    return (stored >> 1U) ^ (0U - (stored & 1U));
  }

  /// Of the frame that this thread is packing or unpacking. Null for any other bytes.
  static inline thread_local Deltas *current = nullptr;

  class Scope {
  public:
    explicit Scope(Deltas *deltas) { current = deltas; }
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;
    ~Scope() { current = nullptr; }
  };

private:
  std::uint32_t &lastOf(Series series) { return last_[static_cast<std::size_t>(series)]; }

  std::array<std::uint32_t, static_cast<std::size_t>(Series::None)> last_{};
};

/// Lists those of a struct's plain numbers that are stored so.
#define CGLENS_RUNNING(series, ...)                                                                \
  static constexpr Deltas::Series Series = Deltas::Series::series;                                 \
  auto running() { return std::tie(__VA_ARGS__); }

} // namespace cglens::trace
