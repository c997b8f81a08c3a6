// Each sequence that the machine combiner weighs. The target proposes it, the combiner asks for the
// block's metrics, and if it takes the sequence it lets the target finish it.
#include "engine/record/cfg/motion/sequence_cost.h"
#include "engine/record/probes/flag_value.h"
#include "engine/record/probes/pass_hook.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"

#include <llvm/CodeGen/MachineCombinerPattern.h>
#include <llvm/CodeGen/MachineLoopInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

namespace cglens::record {
namespace {

using llvm::CombinerObjective;
using llvm::MachineInstr;
using trace::event::MotionCombine;
using Ground = MotionCombine::Ground;
using Metrics = llvm::MachineTraceMetrics::Trace;
using Sequence = llvm::SmallVectorImpl<MachineInstr *>;
using Target = llvm::TargetInstrInfo;

struct Combining {
  std::optional<MotionCombine> step; ///< From the proposal to the verdict.
  Substitution substitution;
  /// Once the combiner has changed a long block, it no longer trusts the slack there.
  const llvm::MachineBasicBlock *slackless = nullptr;
};

Combining *weighing() {
  auto *state = Recording::state<Combining>();
  return state != nullptr && state->step ? state : nullptr;
}

CombinerObjective objectiveOf(unsigned pattern, const Target &target) {
  return pattern <= llvm::MachineCombinerPattern::REASSOC_XA_YB
             ? CombinerObjective::MustReduceDepth
             : target.getCombinerObjective(pattern);
}

/// The costs are dropped unless they lead to the verdict that LLVM came to.
trace::Step conclude(MotionCombine step) {
  if (step.before && step.after) {
    const auto [before, after] = std::pair(*step.before, *step.after);
    const bool pays = step.ground == Ground::Depth
                          ? after.depth < before.depth
                          : after.depth + after.latency.value_or(0) <=
                                before.depth + before.latency.value_or(0) + step.slack;
    if (pays != (step.kept || after.resourceLength)) {
      step.ground = Ground::Unknown;
      step.before = step.after = std::nullopt;
    } else if (pays && !step.kept) {
      step.ground = Ground::Resources;
    }
  }
  return {.event = std::move(step), .sighting = trace::Sighting::Derived};
}

/// Writes the last proposal, which was turned down unless its edit is waiting to be read.
void finishLast(FunctionRecording &recording) {
  if (recording.hasLabel())
    recording.look();
  if (auto step = std::exchange(recording.state<Combining>().step, std::nullopt))
    recording.interject(conclude(std::move(*step)));
}

std::vector<std::string> opcodesOf(const Sequence &sequence, const Target &target) {
  std::vector<std::string> opcodes;
  for (const MachineInstr *one : sequence)
    opcodes.emplace_back(target.getName(one->getOpcode()));
  return opcodes;
}

CGLENS_VIRTUAL_PROBE(propose, Motion, &Target::genAlternativeCodeSequence, void,
                     const Target *target, MachineInstr *root, unsigned pattern, Sequence *made,
                     Sequence *former, void *defs) {
  FunctionRecording *recording = Recording::editing(root->getMF());
  if (recording != nullptr)
    finishLast(*recording);
  propose(target, root, pattern, made, former, defs);
  if (recording == nullptr || made->empty() || !recording->machine().idOf(root))
    return;
  auto &state = recording->state<Combining>();
  state.substitution = {root, {former->begin(), former->end()}, {made->begin(), made->end()}};
  state.step = {recording->machine().idOf(root), pattern, opcodesOf(*former, *target),
                opcodesOf(*made, *target)};
}

/// For a sequence that is taken without a look at the metrics.
Ground shortCutFor(const MachineInstr &root, unsigned pattern, const Target &target) {
  if (objectiveOf(pattern, target) == CombinerObjective::MustReduceRegisterPressure)
    return Ground::Pressure;
  const auto &loops =
      Recording::active()->runningPass().getAnalysis<llvm::MachineLoopInfoWrapperPass>().getLI();
  return loops.getLoopFor(root.getParent()) != nullptr && target.isThroughputPattern(pattern)
             ? Ground::Throughput
             : Ground::Size;
}

CGLENS_VIRTUAL_PROBE(accept, Motion, &Target::finalizeInsInstrs, void, const Target *target,
                     MachineInstr *root, unsigned *pattern, Sequence *made) {
  if (Combining *state = weighing(); state != nullptr && state->step) {
    MotionCombine step = std::move(*state->step);
    state->step.reset();
    step.kept = true;
    if (!step.before)
      step.ground = shortCutFor(*root, *pattern, *target);
    if ((step.before || step.ground == Ground::Pressure) &&
        root->getParent()->size() >
            flagValue<unsigned>("machine-combiner-inc-threshold").value_or(UINT_MAX))
      state->slackless = root->getParent();
    Recording::editing()->label([step = std::move(step)] { return conclude(step); });
  }
  accept(target, root, pattern, made);
}

void watch(FunctionRecording &recording) {
  const Target &target = *recording.machine().function().getSubtarget().getInstrInfo();
  propose.attach(target);
  accept.attach(target);
  recording.beforePassEnds([&recording] { finishLast(recording); });
}

const PassHook BeforeCombiner("machine-combiner", watch);

} // namespace

CGLENS_PROBE(measureTrace,
             "_ZN4llvm19MachineTraceMetrics8Ensemble8getTraceEPKNS_17MachineBasicBlockE", Metrics,
             void *ensemble, const llvm::MachineBasicBlock *block) {
  const Metrics metrics = measureTrace(ensemble, block);
  if (Combining *state = weighing(); state != nullptr && state->step && !state->step->before) {
    MotionCombine &step = *state->step;
    const Target &target = *block->getParent()->getSubtarget().getInstrInfo();
    step.ground = objectiveOf(step.pattern, target) == CombinerObjective::MustReduceDepth
                      ? Ground::Depth
                      : Ground::Path;
    addCosts(step, state->substitution, metrics, step.ground == Ground::Path);
    if (step.ground == Ground::Path && block != state->slackless)
      step.slack = metrics.getInstrSlack(*state->substitution.root);
  }
  return metrics;
}

// It is asked twice, and only of a sequence whose cycles have passed.
CGLENS_PROBE(measureResources,
             "_ZNK4llvm19MachineTraceMetrics5Trace17getResourceLengthENS_8ArrayRefIPKNS_"
             "17MachineBasicBlockEEENS2_IPKNS_16MCSchedClassDescEEESA_",
             unsigned, const Metrics *metrics, llvm::ArrayRef<void *> blocks,
             llvm::ArrayRef<void *> added, llvm::ArrayRef<void *> removed) {
  const unsigned length = measureResources(metrics, blocks, added, removed);
  if (Combining *state = weighing(); state != nullptr && state->step)
    if (auto &cost = added.empty() ? state->step->before : state->step->after)
      cost->resourceLength = length;
  return length;
}

} // namespace cglens::record
