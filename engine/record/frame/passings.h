// Where arguments and results travel, read from the selected code.
//
// The code says which registers and bytes of the stack are used. Which argument each is, LLVM says
// only while it builds a DAG, so code from the other selectors has the places without the numbers.
#pragma once

#include "engine/trace/frame/frame.h"

#include <map>

namespace llvm {
class BasicBlock;
class TargetLowering;
} // namespace llvm

namespace cglens::record {

class MachineShadow;

/// What the target's lowering to a DAG did with the arguments.
struct Lowerings {
  std::vector<trace::Passage> formals;
  std::map<const llvm::BasicBlock *, std::vector<trace::Passing>> calls;
};

/// Call it for each subtarget. Defined in lowering_probes.cpp.
void probeLowering(const llvm::TargetLowering &lowering);

/// The function's own, then those of its calls. The shadow must be up to date.
std::vector<trace::Passing> passingsOf(MachineShadow &code, Lowerings lowerings);

} // namespace cglens::record
