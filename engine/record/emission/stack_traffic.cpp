#include "engine/record/emission/stack_traffic.h"

#include <llvm/CodeGen/MachineBlockFrequencyInfo.h>
#include <llvm/CodeGen/MachineBranchProbabilityInfo.h>
#include <llvm/CodeGen/MachineDominators.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineLoopInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

#include <cmath>

namespace cglens::record {

using trace::StackTraffic;

StackTraffic trafficOf(const llvm::MachineInstr &instruction) {
  if (instruction.memoperands_empty() && !instruction.mayLoadOrStore())
    return StackTraffic::None;
  const llvm::TargetInstrInfo *info = instruction.getMF()->getSubtarget().getInstrInfo();
  // An access to the frame that is to no spill slot has the size zero.
  const auto folded = [](llvm::LocationSize size, StackTraffic traffic) {
    return size.hasValue() && size.getValue().isZero() ? StackTraffic::None : traffic;
  };
  if (instruction.getRestoreSize(info))
    return StackTraffic::Reload;
  if (const auto size = instruction.getFoldedRestoreSize(info))
    return folded(*size, StackTraffic::FoldedReload);
  if (instruction.getSpillSize(info))
    return StackTraffic::Spill;
  if (const auto size = instruction.getFoldedSpillSize(info))
    return folded(*size, StackTraffic::FoldedSpill);
  return StackTraffic::None;
}

static float rounded(double value) {
  const double unit = value > 0 ? std::pow(10, std::floor(std::log10(value)) - 2) : 1;
  return static_cast<float>(std::round(value / unit) * unit);
}

trace::BlockFrequencies frequenciesOf(llvm::MachineFunction &function) {
  if (function.empty())
    return {};
  llvm::MachineDominatorTree dominators(function);
  const llvm::MachineLoopInfo loops(dominators);
  llvm::MachineBranchProbabilityInfo probabilities;
  llvm::MachineBlockFrequencyInfo analysis;
  analysis.calculate(function, probabilities, loops);
  trace::BlockFrequencies all;
  for (const llvm::MachineBasicBlock &block : function)
    all.inLayoutOrder.push_back(rounded(analysis.getBlockFreqRelativeToEntryBlock(&block)));
  return all;
}

trace::Totals totalsOf(const llvm::MachineFunction &function,
                       const trace::BlockFrequencies &frequencies) {
  trace::Totals totals{.frameSize = function.getFrameInfo().getStackSize()};
  double cost = 0;
  for (const auto &[block, frequency] : llvm::zip(function, frequencies.inLayoutOrder))
    for (const llvm::MachineInstr &instruction : block)
      if (const StackTraffic traffic = trafficOf(instruction); traffic != StackTraffic::None) {
        ++(isSpill(traffic) ? totals.spills : totals.reloads);
        cost += frequency;
      }
  totals.trafficCost = static_cast<float>(cost);
  return totals;
}

} // namespace cglens::record
