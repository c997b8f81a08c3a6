// Words for what an allocator weighed in one turn.
#pragma once

#include "engine/analysis/narration/narration.h"
#include "engine/analysis/registers/range_index.h"

namespace cglens::analysis {

/// Three digits, or "∞".
std::string spellWeight(float weight);

/// It is about the cursor's step, or an earlier one of the same pass.
class DecisionWords {
public:
  DecisionWords(const replay::Cursor &cursor, const trace::Decision &decision);

  std::string nameOf(trace::PhysicalRegister reg) const;
  /// "%12 (count) at 0.197"
  std::string weighed(trace::VirtualRegister reg) const;
  /// "clobbered by the call to g", "held by %7 at 0.2", or "free".
  std::string obstacleOf(const trace::Candidate &candidate) const;
  /// Why its holders may or may not be evicted, as a clause. Empty if that was not asked.
  std::string rulingOn(const trace::Candidate &candidate) const;

  /// "9 are clobbered by the call to g, and 6 are held by heavier ranges", of so many candidates.
  std::string tally(std::size_t count) const;
  /// Sentences on why the range gets no register in this turn.
  std::string shortage(bool withWeights = true) const;
  /// A sentence on each of the costs that were compared, with a space before it.
  std::string costs() const;
  std::string cost(const trace::CostComparison &comparison) const;

  /// Its class, stage, priority, hints and weight.
  std::vector<Detail> facts() const;

private:
  std::string clobberer(trace::InstructionId call) const;
  std::string lightestInTheWay() const;
  std::string priority() const;

  const replay::Cursor &cursor_;
  const trace::Decision &decision_;
  const RangeIndex &index_;
};

/// The lowest offer that was priced in full. Null if there is none.
const trace::Offer *bestOffer(const trace::CostComparison &comparison);

/// The register that is being cleared, of which the victim may have held a part. Null if that is
/// not known.
const trace::Candidate *clearedBy(const trace::event::RegEvict &evict);

/// False if some part of the decision's reason could not be established.
bool isExplained(const trace::Step &step);

} // namespace cglens::analysis
