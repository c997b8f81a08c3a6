// What a loop's instructions ask of the CPU, by the same model or itineraries as the pipeliner's.
#pragma once

#include "engine/trace/step.h"

#include <llvm/CodeGen/TargetSchedule.h>

namespace cglens::record {

class Reservations {
public:
  explicit Reservations(const llvm::MachineBasicBlock &loop);

  /// Of one iteration, for each resource that it uses.
  std::vector<trace::Demand> demands() const;
  bool uses(const llvm::MachineInstr &instruction, const std::string &resource) const;
  /// `cycles` has those that are placed.
  std::vector<trace::Booking>
  tableOf(llvm::ArrayRef<std::pair<const llvm::MachineInstr *, unsigned>> cycles,
          unsigned interval) const;

private:
  using Uses = llvm::DenseMap<const llvm::MachineInstr *, unsigned>;
  struct Resource {
    std::string name;
    unsigned capacity = 0;
    bool atOnce = false; ///< An instruction's uses fall in one cycle, and not in one each.
    Uses uses = Uses();
  };

  void readModel(llvm::ArrayRef<const llvm::MachineInstr *> code);
  void readItineraries(llvm::ArrayRef<const llvm::MachineInstr *> code);

  llvm::TargetSchedModel model_;
  std::vector<Resource> resources_;
};

} // namespace cglens::record
