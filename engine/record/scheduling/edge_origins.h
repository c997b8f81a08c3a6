// Where a region's edges come from, beyond the flow of registers: the mutation that added one,
// which is seen, and what ties two accesses to memory, which is worked out from the two.
#pragma once

#include "engine/record/probes/dynamic_class.h"
#include "engine/trace/step.h"

#include <llvm/CodeGen/ScheduleDAGInstrs.h>

namespace cglens::record {

class EdgeOrigins {
public:
  /// The edges from now on are this mutation's. Null for LLVM's own.
  void setMutation(std::optional<DynamicClass> mutation) { running_ = mutation; }
  void added(const llvm::SUnit &unit, const llvm::SDep &edge);

  const std::vector<std::string> &mutations() const { return mutations_; }
  /// `described` is what `describeUnit` has made of `unit`.
  void annotate(trace::Unit &described, const llvm::SUnit &unit,
                const llvm::ScheduleDAGInstrs &dag) const;

private:
  std::optional<DynamicClass> running_;
  std::vector<std::string> mutations_;
  llvm::DenseMap<const llvm::SUnit *, llvm::SmallVector<std::pair<llvm::SDep, std::uint8_t>, 2>>
      added_;
};

/// Call it before the graph is built.
void probeMutations(llvm::ScheduleDAGInstrs &dag);

} // namespace cglens::record
