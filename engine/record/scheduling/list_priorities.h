// The criteria of the four bottom-up list schedulers, in the order in which LLVM applies them.
//
// LLVM's comparison is inlined into its queue, where no probe reaches. This reads the same state
// just after the queue has chosen, and its answer is checked against that choice.
#pragma once

#include "engine/record/probes/private_layouts.h"
#include "engine/record/scheduling/duel.h"

namespace cglens::record {

enum class ListKind : std::uint8_t { Source, Burr, Hybrid, Ilp };

class ListPriorities {
public:
  ListPriorities(ListKind kind, const RegReductionPQBase &queue) : kind_(kind), queue_(queue) {}
  void judge(Duel &duel) const;

private:
  void byRegisterNeed(Duel &duel) const;
  void byLatency(Duel &duel, bool ifPreferred) const;
  void byParallelism(Duel &duel) const;

  unsigned registerNeed(const llvm::SUnit &unit, const llvm::SUnit &rival) const;
  bool stalls(llvm::SUnit &unit, unsigned height) const;
  template <class Test> int countOperandClasses(const llvm::SUnit &unit, Test test) const;
  bool reachesLimit(const llvm::SUnit &unit) const;
  int pressureChange(const llvm::SUnit &unit) const;

  ListKind kind_;
  const RegReductionPQBase &queue_;
};

} // namespace cglens::record
