// What the probes know of the run of the greedy or the basic allocator that is under way.
//
// The allocator takes one range at a time. What it looks at in that range's *turn* is gathered into
// a Decision, and each step that comes of the turn takes a copy.
#pragma once

#include "engine/record/probes/private_layouts.h"
#include "engine/record/registers/register_edit.h"

#include <llvm/CodeGen/LiveIntervals.h>
#include <llvm/CodeGen/LiveRegMatrix.h>
#include <llvm/Support/BlockFrequency.h>

namespace llvm {
class RegisterClassInfo;
class VirtRegAuxInfo;
} // namespace llvm

namespace cglens::record {

struct Turn {
  const llvm::LiveInterval *range = nullptr;
  trace::Decision decision;
  trace::PhysicalRegister evicting; ///< Its holders have been sentenced.
  bool missedHint = false;          ///< LLVM is pricing the copies that would stay.
  std::optional<float> hintCost;

  bool hasFreeRegister() const {
    return std::ranges::count(decision.candidates, trace::Hindrance::None,
                              &trace::Candidate::obstacle) > 0;
  }
  trace::Candidate *candidate(trace::PhysicalRegister physical) {
    const auto found =
        std::ranges::find(decision.candidates, physical, &trace::Candidate::physical);
    return found != decision.candidates.end() ? &*found : nullptr;
  }
};

struct Allocation {
  /// Null unless one of the two allocators is at work, and its decisions can be read.
  static Allocation *active();

  void *allocator = nullptr;
  GreedyMembers *greedy = nullptr; ///< Null for the basic allocator.
  const void *spiller = nullptr;
  llvm::VirtRegAuxInfo *weigher = nullptr;
  const llvm::RegisterClassInfo *classes = nullptr;
  llvm::LiveRegMatrix *matrix = nullptr;
  /// The range that the allocator has taken from its queue, while it finds it a register.
  const llvm::LiveInterval *seeker = nullptr;
  /// The seeker's first. A last chance gives the ranges that it displaces turns within that one.
  std::deque<Turn> turns;
  /// The register that was last looked at, and in which turn, until something is assigned.
  std::pair<Turn *, trace::PhysicalRegister> asked;
  llvm::DenseMap<llvm::Register, trace::PhysicalRegister> displaced; ///< By a last chance.
  trace::PhysicalRegister givenUp; ///< By the range that was last unassigned.
  llvm::DenseMap<llvm::Register, std::uint32_t> priorities;
  llvm::DenseMap<llvm::Register, trace::Weighing> weighings;
  bool advising = false;   ///< The eviction advisor is at work.
  bool cleaningUp = false; ///< The spiller is moving stores.

  /// The latest one of that range. Null if it has none.
  Turn *turnOf(const llvm::LiveInterval *range);
  /// The latest turn's.
  std::optional<trace::Decision> decision() const;
  /// In runs for each call of the function.
  float relative(llvm::BlockFrequency frequency) const;
  llvm::LiveIntervals &intervals() const;

  /// What stands behind an assignment that LLVM has just made.
  std::optional<trace::Decision> explainAssignment(llvm::Register reg,
                                                   trace::PhysicalRegister physical);
  /// The turn in which `range` is losing `physical` to another. Null if it just gives it up.
  Turn *evictorOf(const llvm::LiveInterval &range, trace::PhysicalRegister physical);

  /// The facts of the range itself, with no candidates.
  trace::Decision describe(const llvm::LiveInterval &range) const;
};

/// Call it as the allocator is about to fill its queue.
void beginAllocation(FunctionRecording &recording, void *allocator, bool isGreedy);

// Each of these is defined beside the probes that it attaches.
void probeEvictionAdvisor(const llvm::RegAllocEvictionAdvisor &advisor);
void probePriorityAdvisor(const llvm::RegAllocPriorityAdvisor &advisor);

} // namespace cglens::record
