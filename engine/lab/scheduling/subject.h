// One recorded region, as the lab works on it: our own units for it, and LLVM's order to measure
// against.
#pragma once

#include "engine/lab/no_subject.h"
#include "engine/lab/scheduling/board.h"
#include "engine/lab/scheduling/problem_builder.h"

namespace cglens::lab {

/// What a unit ends in, which it keeps when clustering is switched.
using UnitKey = std::pair<NodeId, trace::InstructionId>;
inline UnitKey keyOf(const trace::Unit &unit) {
  return {unit.nodes.empty() ? NodeId() : unit.nodes.back(), unit.instruction};
}

struct Settings {
  bool clusters = true;
  std::map<UnitKey, std::uint32_t> latencies; ///< Each is also that of the unit's data edges.
  /// A DAG's units take their latencies from LLVM's model of the CPU, and not from its scheduler.
  bool cpuLatencies = false;
  bool operator==(const Settings &) const = default;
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

  /// Where `Settings::cpuLatencies` would come from. Absent for machine code, which has them
  /// anyway, and for a trace that does not hold them.
  std::optional<trace::LatencySource> cpuLatencySource() const;

  Built build(const Settings &settings) const;
  /// LLVM's scheduler cloned, unfolded or copied, so its order is of other units than ours.
  bool llvmAddedUnits() const { return llvmAddedUnits_; }
  /// LLVM's order, of the units of `problem`. Empty if it added units.
  std::vector<UnitNumber> orderOfLlvm(const Problem &problem) const;
  /// LLVM's order under our model. `problem` was built from `build(settings)`.
  Score scoreOfLlvm(const Problem &problem, const Settings &settings) const;

private:
  std::vector<trace::Unit> unitsOfLlvm() const;
  void retime(std::vector<trace::Unit> &units, const Settings &settings) const;

  std::shared_ptr<const replay::Timeline> timeline_;
  replay::State origin_;
  replay::State end_;
  const trace::TargetAnswers *answers_;
  std::unordered_map<NodeId, std::uint32_t> emittedLatencies_;
  bool llvmAddedUnits_ = false;
};

} // namespace cglens::lab
