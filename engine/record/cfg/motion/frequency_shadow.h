// LLVM's estimates of how often each block runs, as each pass that asks for them is given them.
#pragma once

#include "engine/record/shadow/machine_shadow.h"

namespace llvm {
class Pass;
} // namespace llvm

namespace cglens::record {

class FrequencyShadow {
public:
  /// Call it as the pass begins.
  void read(const llvm::Pass &pass, const MachineShadow &code);
  /// Those that have changed since the last call.
  std::vector<trace::FrequencyEstimate> take() { return std::exchange(changed_, {}); }

private:
  llvm::DenseMap<std::uint32_t, float> latest_;
  std::vector<trace::FrequencyEstimate> changed_;
};

} // namespace cglens::record
