#include "engine/record/cfg/motion/frequency_shadow.h"

#include <llvm/CodeGen/MachineBlockFrequencyInfo.h>
#include <llvm/CodeGen/MachineFunction.h>

#include <cmath>

namespace cglens::record {

/// Each new analysis differs from the last in its low digits, all through the function.
static float toThreeFigures(double value) {
  const double unit = value > 0 ? std::pow(10, std::floor(std::log10(value)) - 2) : 1;
  return static_cast<float>(std::round(value / unit) * unit);
}

void FrequencyShadow::read(const llvm::Pass &pass, const MachineShadow &code) {
  using Analysis = llvm::MachineBlockFrequencyInfoWrapperPass;
  auto *analysis = static_cast<Analysis *>(pass.getResolver()->findImplPass(&Analysis::ID));
  if (analysis == nullptr || analysis->getMBFI().getFunction() != &code.function() ||
      analysis->getMBFI().getEntryFreq().getFrequency() == 0)
    return;
  for (const llvm::MachineBasicBlock &block : code.function())
    if (const trace::BlockId id = code.knownIdOf(&block)) {
      const float frequency =
          toThreeFigures(analysis->getMBFI().getBlockFreqRelativeToEntryBlock(&block));
      if (const auto [entry, isNew] = latest_.try_emplace(id.index(), frequency);
          isNew || entry->second != frequency)
        changed_.push_back({id, entry->second = frequency});
    }
}

} // namespace cglens::record
