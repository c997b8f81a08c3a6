#include "engine/record/emission/assembly_probes.h"

#include "engine/record/llvm_version.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {
namespace {

struct AssemblyState {
  std::unique_ptr<llvm::MCInstPrinter> printer;
  std::string *lines = nullptr; ///< Of the instruction that is being emitted, if any.
};

/// Null for a target that has none.
llvm::MCInstPrinter *makePrinter(const llvm::TargetMachine &target) {
  llvm::MCInstPrinter *printer = target.getTarget().createMCInstPrinter(
      target.getTargetTriple(), version::syntaxOf(target), *target.getMCAsmInfo(),
      *target.getMCInstrInfo(), *target.getMCRegisterInfo());
  if (printer != nullptr)
    version::applyOptions(*printer, target);
  return printer;
}

CGLENS_VIRTUAL_PROBE(streamInstruction, Assembly, &llvm::MCStreamer::emitInstruction, void,
                     llvm::MCStreamer *streamer, const llvm::MCInst *instruction,
                     const llvm::MCSubtargetInfo *subtarget) {
  if (const auto *state = Recording::state<AssemblyState>();
      state != nullptr && state->lines != nullptr && state->printer) {
    std::string text;
    llvm::raw_string_ostream out(text);
    state->printer->printInst(instruction, 0, "", *subtarget, out);
    std::ranges::replace(text, '\t', ' ');
    *state->lines += (state->lines->empty() ? "" : "\n") + llvm::StringRef(text).trim().str();
  }
  streamInstruction(streamer, instruction, subtarget);
}

CGLENS_VIRTUAL_PROBE(printInstruction, Assembly, &llvm::AsmPrinter::emitInstruction, void,
                     llvm::AsmPrinter *printer, const llvm::MachineInstr *instruction) {
  FunctionRecording *recording = Recording::editing(printer->MF);
  if (recording == nullptr)
    return printInstruction(printer, instruction);
  trace::Assembly assembly{recording->machine(*printer->MF).idOf(instruction)};
  auto &state = recording->state<AssemblyState>();
  if (!state.printer)
    state.printer.reset(makePrinter(printer->TM));
  const llvm::SaveAndRestore scope(state.lines, &assembly.text);
  Recording::active()->fixups().watch(*printer->OutStreamer,
                                      {recording->id(), Recording::active()->pass(),
                                       assembly.instruction, instruction->getDebugLoc()},
                                      [&] { printInstruction(printer, instruction); });
  if (assembly.instruction && !assembly.text.empty())
    Recording::active()->writer().add(recording->id(), std::move(assembly));
}

} // namespace

void probeAssembly(llvm::AsmPrinter &printer) {
  printInstruction.attach(printer);
  streamInstruction.attach(*printer.OutStreamer);
}

} // namespace cglens::record
