// Follows one call of the spiller, for the uses at which it does not compute the value again.
#pragma once

#include "engine/record/registers/register_edit.h"

namespace cglens::record {

class RematWatch {
public:
  /// Make it before the spiller begins.
  RematWatch(FunctionRecording &recording, const llvm::LiveRangeEdit &edit);
  RematWatch(const RematWatch &) = delete;
  RematWatch &operator=(const RematWatch &) = delete;
  ~RematWatch();

  /// LLVM has asked whether `definition` can be repeated at `use`.
  void take(const llvm::MachineInstr &definition, llvm::SlotIndex use, bool possible);
  std::vector<trace::event::RematRefusal> refusals() const;

private:
  using Cause = trace::event::RematRefusal::Cause;
  void count(Cause cause, const llvm::MachineInstr *definition);

  FunctionRecording &recording_;
  const llvm::LiveRangeEdit &edit_;
  std::vector<trace::event::RematRefusal> refusals_;
  /// The uses that LLVM has not asked about. It asks nothing where it finds no one definition.
  llvm::SmallPtrSet<const llvm::MachineInstr *, 8> merged_;
};

} // namespace cglens::record
