// One go at scheduling a subject, by hand or by rule, told as steps that the views can show.
//
// It is a value: a copy is a point to go back to.
#pragma once

#include "engine/lab/scheduling/subject.h"

namespace cglens::lab {

/// How to get round a live register.
enum class WayOut : std::uint8_t { Clone, Copy };

/// What a person or a rule did, from which the attempt can be made again.
using Play = std::variant<UnitNumber, WayOut>;

/// Why a unit may not be picked: the edge from `before` to `after`, or the hold that runs along it.
struct Veto {
  UnitNumber before;
  UnitNumber after;
  const trace::Dependence *edge = nullptr;
  const Hold *hold = nullptr;
};

class Attempt {
public:
  /// `subject` must outlive this.
  Attempt(const Subject &subject, const Settings &settings, bool topDown);

  const Problem &problem() const { return *problem_; }
  const Board &board() const { return board_; }
  /// The picks so far, top first.
  std::vector<UnitNumber> order() const;
  const std::vector<Play> &plays() const { return plays_; }
  /// What makes the real back end keep this order. It must be complete, with no added units.
  trace::ForcedOrder forcedOrder(const Settings &settings) const;
  bool hasAddedUnits() const { return problem_->size() > built_; }
  std::shared_ptr<const replay::Timeline> timeline() const;

  /// Absent if the unit, which is not picked yet, may go next.
  std::optional<Veto> vetoOf(UnitNumber unit) const;
  void pick(UnitNumber unit, trace::Reason reason, std::vector<trace::Comparison> comparisons = {});
  /// Empty unless a live register blocks every ready unit.
  std::vector<WayOut> waysOut() const;
  /// One of `waysOut`.
  void take(WayOut way);

private:
  std::vector<trace::Waiting> blocked() const;
  /// The first ready unit that a register blocks, if no unit may go.
  std::optional<UnitNumber> stuck() const;
  void add(trace::Step step);

  const Subject *subject_;
  std::shared_ptr<const Problem> problem_;
  Board board_;
  std::size_t built_;
  std::vector<trace::Step> steps_;
  std::vector<Play> plays_;
};

} // namespace cglens::lab
