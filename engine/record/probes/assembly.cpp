#include "engine/record/probes/assembly.h"

#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {
namespace {

llvm::MCInstPrinter *speller = nullptr;
/// Of the instruction that is being emitted, if any.
std::string *lines = nullptr;

CGLENS_VIRTUAL_PROBE(streamInstruction, void, llvm::MCStreamer *streamer,
                     const llvm::MCInst *instruction, const llvm::MCSubtargetInfo *subtarget) {
  if (lines != nullptr) {
    std::string text;
    llvm::raw_string_ostream out(text);
    speller->printInst(instruction, 0, "", *subtarget, out);
    std::ranges::replace(text, '\t', ' ');
    *lines += (lines->empty() ? "" : "\n") + llvm::StringRef(text).trim().str();
  }
  streamInstruction(streamer, instruction, subtarget);
}

CGLENS_VIRTUAL_PROBE(printInstruction, void, llvm::AsmPrinter *printer,
                     const llvm::MachineInstr *instruction) {
  FunctionRecording *recording = Recording::editing(printer->MF);
  if (recording == nullptr)
    return printInstruction(printer, instruction);
  trace::Assembly assembly{recording->machine(*printer->MF).idOf(instruction)};
  const llvm::SaveAndRestore scope(lines, &assembly.text);
  printInstruction(printer, instruction);
  if (assembly.instruction && !assembly.text.empty())
    Recording::active()->writer().add(recording->id(), std::move(assembly));
}

} // namespace

void probeAssembly(llvm::AsmPrinter &printer) {
  const llvm::TargetMachine &target = printer.TM;
  if (speller == nullptr)
    speller = target.getTarget().createMCInstPrinter(
        target.getTargetTriple(), target.getMCAsmInfo()->getAssemblerDialect(),
        *target.getMCAsmInfo(), *target.getMCInstrInfo(), *target.getMCRegisterInfo());
  if (speller == nullptr)
    return;
  printInstruction.attach(printer, &llvm::AsmPrinter::emitInstruction);
  streamInstruction.attach(*printer.OutStreamer, &llvm::MCStreamer::emitInstruction);
}

} // namespace cglens::record
