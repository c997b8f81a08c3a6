// The records that a trace's frames hold. They are stored by their places in these lists, so a new
// one goes at the end. An older reader passes over it.
#pragma once

#include "engine/trace/run.h"
#include "engine/trace/step.h"
#include "engine/trace/subtarget.h"

#include "engine/trace/emission/assembly.h"
#include <stdexcept>

namespace cglens::trace {

/// No more steps will come for the function.
struct Finished {
  FunctionId function;
  CGLENS_FIELDS(Finished, function);
};

/// A pass, subtarget or function takes the next id of its kind.
using RunRecord = std::variant<Run, PassInfo, Subtarget, FunctionInfo, Finished, Outcome,
                               CallStacks, Limitation, Totals, CodeSize, KernelFigure>;

/// A scope, variable, mask or set of lanes takes the next id of its kind.
using FunctionRecord = std::variant<Step, Scope, Variable, RegisterMask, CodeOffsets, Substitution,
                                    PhiPosition, FrameVariable, Assembly, BlockFrequencies,
                                    LineTable, RegisterClass, BlockWeights, Lanes>;

/// All that was recorded of one function. The reader has checked every id and index in it, except
/// those in operands and holes, which may name a thing that the trace ends before.
struct FunctionTrace {
  FunctionId id;
  std::vector<Step> steps;
  std::vector<Scope> scopes;
  std::vector<Variable> variables;
  std::vector<RegisterMask> masks;
  std::vector<Lanes> lanes;
  std::optional<CodeOffsets> offsets;
  std::vector<Assembly> assembly;
  BlockFrequencies frequencies;
  std::optional<LineTable> lineTable;
  std::vector<RegisterClass> classes;
  std::vector<BlockWeight> blockWeights; ///< Those of a later allocator come later.
  // LLVM's side tables, with all that they ever held.
  std::vector<Substitution> substitutions;
  std::vector<PhiPosition> phiPositions;
  std::vector<FrameVariable> frameVariables;
};

/// A trace cannot be read or written. The message names the cause.
class TraceError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace cglens::trace
