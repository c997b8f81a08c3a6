// Both ends of every pass, and the life of a function's machine code.
//
// Each of LLVM's pass managers puts an entry on the crash stack, asks for the pass's timer, runs
// the pass and drops the entry. The entry says what the pass runs on.
#include "engine/record/emission/assembly_probes.h"
#include "engine/record/llvm_version.h"
#include "engine/record/probes/dynamic_class.h"
#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/LegacyPassManagers.h>

namespace cglens::record {
namespace {

void beginPass(Recording &recording, llvm::Pass &pass) {
  const auto *top = static_cast<const llvm::PrettyStackTraceEntry *>(llvm::SavePrettyStackState());
  const auto *entry =
      top != nullptr ? ifKindOf<const llvm::PassManagerPrettyStackEntry>(*top) : nullptr;
  // An entry with no subject is for freeing the pass.
  if (entry == nullptr || entry->P != &pass || (entry->V == nullptr && entry->M == nullptr))
    return;
  const auto *loop = llvm::dyn_cast_if_present<llvm::BasicBlock>(entry->V);
  recording.passEntry() = entry;
  if (auto *printer = ifKindOf<llvm::AsmPrinter>(pass))
    probeAssembly(*printer);
  recording.beginPass(
      pass, loop != nullptr ? loop->getParent() : llvm::cast_if_present<llvm::Function>(entry->V),
      loop);
}

} // namespace

CGLENS_PROBE(passTimer, "_ZN4llvm12getPassTimerEPNS_4PassE", void *, llvm::Pass *pass) {
  // An analysis that a running pass asks for on the spot is part of that pass.
  if (Recording *recording = Recording::active())
    if (recording->passEntry() == nullptr && pass->getAsPMDataManager() == nullptr)
      beginPass(*recording, *pass);
  return passTimer(pass);
}

CGLENS_PROBE(dropStackEntry, "_ZN4llvm21PrettyStackTraceEntryD2Ev", void,
             llvm::PrettyStackTraceEntry *entry) {
  if (Recording *recording = Recording::active();
      recording != nullptr && entry == recording->passEntry()) {
    recording->endPass();
    recording->passEntry() = nullptr;
  }
  dropStackEntry(entry);
}

CGLENS_PROBE(freeMachineFunction, "_ZN4llvm15MachineFunctionD1Ev", void,
             llvm::MachineFunction *function) {
  if (Recording *recording = Recording::active())
    recording->machineCodeFreed(*function);
  freeMachineFunction(function);
}

CGLENS_PROBE(verifyMachineFunction,
             "_ZNK4llvm15MachineFunction6verifyEPNS_4PassEPKc" CGLENS_VERIFIER_STREAM "b", bool,
             const llvm::MachineFunction *function, llvm::Pass *pass, const char *banner,
             CGLENS_SINCE(20, llvm::raw_ostream *out, ) bool abortOnError) {
  if (Recording *recording = Recording::active())
    recording->openBeforeVerifying(function->getFunction());
  return verifyMachineFunction(function, pass, banner, CGLENS_SINCE(20, out, ) abortOnError);
}

} // namespace cglens::record
