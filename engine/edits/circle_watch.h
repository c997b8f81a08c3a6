// Notices when a pass's rewrites go round in a circle, and so will never end.
//
// A pass that works down a list may make and undo the same rewrite at each entry, and still end.
// So the steps must first repeat ten times for each instruction or node that there is, and a
// thousand times more. The code must then also come back to the same shape, turn after turn.
#pragma once

#include "engine/trace/step.h"

#include <array>
#include <functional>

namespace cglens::edits {

class CircleWatch {
public:
  /// Of the DAG, or else the function, as it is now.
  struct Shape {
    std::size_t size = 0;
    std::uint64_t print = 0; ///< Leaves out the names of things, which are new at each turn.
  };

  explicit CircleWatch(std::function<Shape()> measure) : measure_(std::move(measure)) {}

  /// Takes each of a function's steps, in order.
  void see(const trace::Step &step);
  /// The steps of the latest turn. Empty until there is a circle.
  const std::vector<trace::StepNumber> &circle() const { return circle_; }

private:
  static constexpr std::size_t Longest = 256;
  struct Seen {
    std::size_t signature = 0;
    trace::StepNumber number;
  };
  struct Suspicion {
    std::size_t period = 0;
    std::uint64_t print = 0;
    std::size_t since = 0; ///< The count of rewrites when the code last had that print.
    std::size_t returns = 0;
  };

  const Seen &ago(std::size_t rewrites) const {
    return latest_[(rewrites_ - 1 - rewrites) % latest_.size()];
  }
  void suspect();
  void confirm(Suspicion &suspicion);

  std::function<Shape()> measure_;
  std::size_t steps_ = 0;
  std::size_t rewrites_ = 0; ///< In this pass, or this DAG.
  std::vector<Seen> latest_;
  std::vector<std::size_t>
      runs_; ///< By period: how many rewrites in a row were as the one that long before.
  std::optional<std::size_t> size_;
  std::optional<Suspicion> suspicion_;
  std::vector<trace::StepNumber> circle_;
};

} // namespace cglens::edits
