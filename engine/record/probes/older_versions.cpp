// The probes of these features are written for LLVM 22. With an older one, a trace says that it
// lacks them where it would have had them.
#include "engine/record/probes/features.h"
#include "engine/record/probes/pass_hook.h"

#if LLVM_VERSION_MAJOR < 22
namespace cglens::record {
namespace {

constexpr auto TooOld = "that needs LLVM 22, and this is " LLVM_VERSION_STRING;

const PassHook LacksGenericSteps("legalizer", [](FunctionRecording &) {
  turnOff(Feature::GenericSteps, TooOld);
});

const PassHook LacksPipelining("pipeliner", [](FunctionRecording &recording) {
  if (recording.machine().function().getSubtarget().enableMachinePipeliner())
    turnOff(Feature::Pipelining, TooOld);
});

const PassHook LacksGpuStages("machine-scheduler", [](FunctionRecording &recording) {
  if (recording.machine().function().getTarget().getTargetTriple().isAMDGCN())
    turnOff(Feature::GpuStages, TooOld);
});

} // namespace
} // namespace cglens::record
#endif
