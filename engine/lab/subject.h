// One recorded region, as the lab works on it: our own units for it, and LLVM's order to measure
// against.
#pragma once

#include "engine/lab/board.h"
#include "engine/lab/problem_builder.h"

#include <stdexcept>

namespace cglens::lab {

class NoSubject : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// What a unit ends in, which it keeps when clustering is switched.
using UnitKey = std::pair<NodeId, trace::InstructionId>;
inline UnitKey keyOf(const trace::Unit &unit) {
  return {unit.nodes.empty() ? NodeId() : unit.nodes.back(), unit.instruction};
}

struct Settings {
  bool clusters = true;
  std::map<UnitKey, std::uint32_t> latencies; ///< Each is also that of the unit's data edges.
};

struct Built {
  std::vector<trace::event::SchedCluster> clusters;
  std::vector<trace::Node> glued; ///< The versions that clustering made.
  std::vector<trace::Unit> units;
};

class Subject {
public:
  /// The region that the step is in, or else the last one before it, or the next. Throws NoSubject.
  Subject(std::shared_ptr<const replay::Timeline> timeline, replay::StepIndex step);

  const std::shared_ptr<const replay::Timeline> &timeline() const { return timeline_; }
  const trace::Region &region() const { return *end_.schedule.region; }
  /// The state that building units starts from.
  const replay::State &origin() const { return origin_; }
  /// The step that closes the region.
  replay::StepIndex lastStep() const { return end_.applied - 1; }
  /// If not, it is machine code, whose units and edges are taken from LLVM.
  bool isDag() const { return region().strategy.empty(); }
  UnitSource unitSource() const { return {*timeline_, origin_, *answers_}; }

  Built build(const Settings &settings) const;
  /// LLVM's scheduler cloned, unfolded or copied, so its order is of other units than ours.
  bool llvmAddedUnits() const { return llvmAddedUnits_; }
  /// LLVM's order under our model. `problem` was built from `build(settings)`.
  Score scoreOfLlvm(const Problem &problem, const Settings &settings) const;

private:
  std::vector<trace::Unit> unitsOfLlvm() const;

  std::shared_ptr<const replay::Timeline> timeline_;
  replay::State origin_;
  replay::State end_;
  const trace::TargetAnswers *answers_;
  bool llvmAddedUnits_ = false;
};

} // namespace cglens::lab
