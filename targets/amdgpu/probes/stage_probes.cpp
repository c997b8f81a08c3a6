// The stages of AMDGPU's scheduler. Each takes up the regions in turn, has them scheduled, and may
// put the former order back.
#include "engine/record/probes/pass_hook.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"
#include "engine/record/scheduling/machine_region.h"
#include "targets/amdgpu/probes/pressure_curve.h"

#if LLVM_VERSION_MAJOR >= 22
namespace cglens::record {

// The target's headers are not installed. The layouts are checked when they are met.
struct GcnPressure {
  RegisterCounts counts;
  RegisterCounts weightsOfTuples;
  bool operator==(const GcnPressure &) const = default;
};

/// What GCNScheduleDAGMILive adds to its base.
struct GcnGraphMembers {
  const void *subtarget;
  const llvm::MachineFunctionInfo *info;
  unsigned startingOccupancy;
  unsigned occupancy;
};

struct GcnStage {
  const void *table;
  llvm::ScheduleDAGMILive *dag;
  const void *strategy;
  const llvm::MachineFunction *function;
  const llvm::MachineFunctionInfo *info;
  const void *subtarget;
  unsigned id;
  const llvm::MachineBasicBlock *block;
  unsigned region;
  std::vector<llvm::MachineInstr *> formerOrder;
  GcnPressure before;
  GcnPressure after;

  const GcnGraphMembers &graph() const {
    return *reinterpret_cast<const GcnGraphMembers *>(reinterpret_cast<const char *>(dag) +
                                                      sizeof(*dag));
  }
};

[[gnu::weak]] extern void *anyStage[] asm("_ZTVN4llvm13GCNSchedStageE");
[[gnu::weak]] extern void *occupancyStage[] asm("_ZTVN4llvm23OccInitialScheduleStageE");
[[gnu::weak]] extern void *unclusteredStage[] asm("_ZTVN4llvm22UnclusteredHighRPStageE");
[[gnu::weak]] extern void *clusteredStage[] asm("_ZTVN4llvm20ClusteredLowOccStageE");
[[gnu::weak]] extern void *rematStage[] asm("_ZTVN4llvm15PreRARematStageE");
[[gnu::weak]] extern void *ilpStage[] asm("_ZTVN4llvm23ILPInitialScheduleStageE");
[[gnu::weak]] extern void *clauseStage[] asm("_ZTVN4llvm32MemoryClauseInitialScheduleStageE");
[[gnu::weak]] void gcnTakeUpRegion() asm("_ZN4llvm13GCNSchedStage13initGCNRegionEv");
[[gnu::weak]] void gcnShouldRevert() asm("_ZN4llvm13GCNSchedStage22shouldRevertSchedulingEj");
[[gnu::weak]] bool gcnMaySpill(GcnStage *stage,
                               unsigned waves) asm("_ZN4llvm13GCNSchedStage16mayCauseSpillingEj");
[[gnu::weak]] GcnPressure
gcnPressureOf(const llvm::ScheduleDAGMILive *dag,
              unsigned region) asm("_ZNK4llvm20GCNScheduleDAGMILive18getRealRegPressureEj");

namespace {

using trace::event::SchedStage;
using Ground = SchedStage::Ground;

struct Staging {
  GcnStage *stage = nullptr; ///< While it has a region in hand.
  SchedStage step;
  bool pressureIsProven = false;
};

void disown() {
  turnOff(Feature::GpuStages,
          "LLVM " LLVM_VERSION_STRING " lays GCNSchedStage out in a way that cglens does not know");
}

bool isAsExpected(const GcnStage &stage, const llvm::MachineFunction &function) {
  return stage.function == &function && stage.info == function.MFInfo &&
         &stage.dag->MF == &function && stage.block == stage.dag->BB &&
         stage.graph().subtarget == stage.subtarget && stage.graph().info == stage.info &&
         stage.formerOrder.size() == stage.dag->NumRegionInstrs;
}

bool isOfClass(const GcnStage &stage, void **symbol) {
  return symbol != nullptr && stage.table == static_cast<const void *>(symbol + 2);
}

/// The verdict is LLVM's. This makes the stages' tests in their order, to find the one that
/// decided.
Ground groundOf(GcnStage &stage, unsigned waves, bool reverts) {
  if (!reverts)
    return stage.before == stage.after ? Ground::SamePressure : Ground::NoLoss;
  if (waves < stage.graph().occupancy && !isOfClass(stage, ilpStage) &&
      !isOfClass(stage, clauseStage))
    return Ground::Occupancy;
  if (gcnMaySpill(&stage, waves))
    return Ground::Spilling;
  if (stage.function->getFunction().hasFnAttribute("amdgpu-dynamic-vgpr-block-size"))
    return Ground::Unknown;
  return isOfClass(stage, unclusteredStage) ? Ground::Latency
         : isOfClass(stage, rematStage)     ? Ground::Goal
                                            : Ground::Unknown;
}

CGLENS_SLOT_PROBE(takeUpRegion, GpuStages, bool, GcnStage *stage) {
  const bool taken = takeUpRegion(stage);
  FunctionRecording *recording = Recording::editing();
  if (!taken || recording == nullptr || !isOn(Feature::GpuStages))
    return taken;
  if (!isAsExpected(*stage, recording->machine().function())) {
    disown();
    return taken;
  }
  auto &state = recording->state<Staging>();
  state.stage = stage;
  // LLVM asks whether to put the order back only if the pressure is past its limits.
  state.step = {.name = DynamicClass(static_cast<void *const *>(stage->table)).shortName(),
                .kept = true,
                .formerOccupancy = stage->graph().occupancy,
                .ground = Ground::WithinLimits};
  recording->state<RegionNames>().stage = state.step.name;
  return taken;
}

CGLENS_SLOT_PROBE(shouldRevert, GpuStages, bool, GcnStage *stage, unsigned waves) {
  auto *state = Recording::state<Staging>();
  if (state == nullptr || state->stage != stage)
    return shouldRevert(stage, waves);
  const bool reverts = shouldRevert(stage, waves);
  state->step.kept = !reverts;
  state->step.ground = groundOf(*stage, waves, reverts);
  return reverts;
}

std::optional<VirtualSlot> slotOf(void (*function)(), std::size_t skew = 0) {
  return findSlot(anyStage, reinterpret_cast<const char *>(function) + skew);
}

CGLENS_CHECK(checkStages, GpuStages) {
  return slotOf(gcnTakeUpRegion, skew) && slotOf(gcnShouldRevert) && &gcnMaySpill != nullptr &&
                 &gcnPressureOf != nullptr
             ? ""
             : "GCNSchedStage lacks a function that cglens expects";
}

void watch(FunctionRecording &recording) {
  if (!recording.machine().function().getTarget().getTargetTriple().isAMDGCN())
    return;
  const auto takeUp = slotOf(gcnTakeUpRegion);
  const auto revert = slotOf(gcnShouldRevert);
  for (void **symbol :
       {occupancyStage, unclusteredStage, clusteredStage, rematStage, ilpStage, clauseStage})
    if (symbol != nullptr && takeUp && revert) {
      takeUpRegion.attachAt({symbol + 2, takeUp->index});
      shouldRevert.attachAt({symbol + 2, revert->index});
    }
}

const PassHook BeforeScheduler("machine-scheduler", watch);

void conclude(FunctionRecording &recording, Staging &state, const GcnStage &stage) {
  SchedStage &step = state.step;
  if (step.kept && !std::exchange(state.pressureIsProven, true) &&
      gcnPressureOf(stage.dag, stage.region) != stage.after)
    return disown();
  const RegisterFiles files(*stage.function, stage.subtarget);
  step.occupancy = stage.graph().occupancy;
  step.before = files.pressureOf(stage.before.counts);
  step.after = files.pressureOf(stage.after.counts);
  files.chart(step, *stage.dag, recording.machine());
  const bool derived = step.ground != Ground::WithinLimits;
  if (step.peak)
    recording.write({.event = std::move(step),
                     .sighting = derived ? trace::Sighting::Derived : trace::Sighting::Seen});
}

} // namespace

CGLENS_PROBE(leaveRegion, "_ZN4llvm17ScheduleDAGInstrs10exitRegionEv", void,
             llvm::ScheduleDAGInstrs *dag) {
  if (auto *state = Recording::state<Staging>(); state != nullptr && state->stage != nullptr) {
    const GcnStage &stage = *std::exchange(state->stage, nullptr);
    if (MachineRegion *region = MachineRegion::active(); region != nullptr && region->isOpen())
      conclude(*Recording::editing(), *state, stage);
  }
  leaveRegion(dag);
}

} // namespace cglens::record
#endif
