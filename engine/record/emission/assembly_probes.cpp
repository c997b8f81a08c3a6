#include "engine/record/emission/assembly_probes.h"

#include "engine/record/driver/compilation.h"
#include "engine/record/emission/instruction_printer.h"
#include "engine/record/emission/printout.h"
#include "engine/record/emission/stack_traffic.h"
#include "engine/record/llvm_version.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"

#include "engine/record/emission/line_tables.h"
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCStreamer.h>

namespace cglens::record {
namespace {

struct AssemblyState {
  std::optional<Printout> printout;     ///< From the function's label to the end of its body.
  std::optional<ObjectPrinter> printer; ///< Unless the output has the text already.
};

Printout *printout() {
  auto *state = Recording::state<AssemblyState>();
  return state != nullptr && state->printout ? &*state->printout : nullptr;
}

/// Adds what `print` gives, unless the output has the text already.
template <class Print> void addOwnText(Print print) {
  if (auto *state = Recording::state<AssemblyState>();
      state != nullptr && state->printout && state->printer)
    state->printout->append(print(*state->printer));
}

CGLENS_VIRTUAL_PROBE(streamInstruction, Assembly, &llvm::MCStreamer::emitInstruction, void,
                     llvm::MCStreamer *streamer, const llvm::MCInst *instruction,
                     const llvm::MCSubtargetInfo *subtarget) {
  Printout *text = printout();
  if (text == nullptr)
    return streamInstruction(streamer, instruction, subtarget);
  const std::size_t begin = text->size();
  const std::size_t place = Recording::active()->offsets().mark(*streamer);
  addOwnText([&](ObjectPrinter &printer) { return printer.linesOf(*instruction, *subtarget); });
  streamInstruction(streamer, instruction, subtarget);
  text->addMachineInstruction(begin, place);
}

CGLENS_VIRTUAL_PROBE(streamLabel, Assembly, &llvm::MCStreamer::emitLabel, void,
                     llvm::MCStreamer *streamer, llvm::MCSymbol *symbol, llvm::SMLoc location) {
  addOwnText([&](ObjectPrinter &printer) { return printer.lineOf(*symbol); });
  streamLabel(streamer, symbol, location);
}

CGLENS_VIRTUAL_PROBE(printLabel, Assembly, &llvm::AsmPrinter::emitFunctionEntryLabel, void,
                     llvm::AsmPrinter *printer) {
  FunctionRecording *recording = Recording::editing(printer->MF);
  if (recording == nullptr)
    return printLabel(printer);
  auto &state = recording->state<AssemblyState>();
  const bool isText = printer->OutStreamer->hasRawTextSupport();
  Printout &text =
      state.printout.emplace(isText ? &Recording::active()->compilation().output() : nullptr,
                             printer->MAI->getCommentString());
  if (!isText)
    state.printer.emplace(printer->TM, *printer->MF);
  const std::size_t begin = text.size();
  printLabel(printer);
  text.assign(begin, {});
  Recording::active()->offsets().beginFunction(recording->id(), *printer->OutStreamer);
}

CGLENS_VIRTUAL_PROBE(printBlockStart, Assembly, &llvm::AsmPrinter::emitBasicBlockStart, void,
                     llvm::AsmPrinter *printer, const llvm::MachineBasicBlock *block) {
  Printout *text = printout();
  if (text == nullptr)
    return printBlockStart(printer, block);
  const std::size_t begin = text->size();
  printBlockStart(printer, block);
  text->assign(begin, {.block = Recording::editing()->machine(*printer->MF).idOf(block)});
}

void watch(llvm::AsmPrinter &printer, const llvm::MachineInstr &instruction,
           llvm::function_ref<void()> print) {
  Printout *text = printout();
  if (text == nullptr)
    return print();
  Recording &run = *Recording::active();
  FunctionRecording &recording = *Recording::editing();
  const trace::InstructionId id = recording.machine(*printer.MF).idOf(&instruction);
  const std::size_t begin = text->size();
  run.offsets().beginInstruction(id, *printer.OutStreamer);
  run.fixups().watch(*printer.OutStreamer,
                     {recording.id(), run.pass(), id, instruction.getDebugLoc()}, print);
  run.offsets().endInstruction(*printer.OutStreamer);
  text->assign(begin, {.instruction = id, .traffic = trafficOf(instruction)});
}

CGLENS_VIRTUAL_PROBE(printInstruction, Assembly, &llvm::AsmPrinter::emitInstruction, void,
                     llvm::AsmPrinter *printer, const llvm::MachineInstr *instruction) {
  watch(*printer, *instruction, [&] { printInstruction(printer, instruction); });
}

void writeFunction(llvm::AsmPrinter &printer, const std::vector<Printout::Line> &lines) {
  Recording &run = *Recording::active();
  const trace::FunctionId function = Recording::editing()->id();
  trace::BlockFrequencies frequencies = frequenciesOf(*printer.MF);
  trace::Totals totals = totalsOf(*printer.MF, frequencies);
  totals.function = function;
  for (const auto &[index, line] : llvm::enumerate(lines)) {
    totals.instructions += line.assembly.kind == trace::Assembly::Kind::Instruction ? 1 : 0;
    run.writer().add(function, line.assembly);
    if (line.place)
      run.offsets().addLine(index, line.assembly.instruction, *line.place);
  }
  run.writer().add(function, std::move(frequencies));
  run.writer().add(totals);
  run.offsets().endFunction(*printer.OutStreamer);
  if (LineTables *tables = run.lineTables())
    tables->add(function, lines);
}

CGLENS_VIRTUAL_PROBE(printBodyEnd, Assembly, &llvm::AsmPrinter::emitFunctionBodyEnd, void,
                     llvm::AsmPrinter *printer) {
  printBodyEnd(printer);
  if (const Printout *text = printout()) {
    writeFunction(*printer, text->lines());
    Recording::state<AssemblyState>()->printout.reset();
  }
}

} // namespace

CGLENS_PROBE(printInlineAsm,
             CGLENS_BY_VERSION(22, "_ZN",
                               "_ZNK") "4llvm10AsmPrinter13emitInlineAsmEPKNS_12MachineInstrE",
             void, llvm::AsmPrinter *printer, const llvm::MachineInstr *instruction) {
  watch(*printer, *instruction, [&] { printInlineAsm(printer, instruction); });
}

void probeAssembly(llvm::AsmPrinter &printer) {
  printLabel.attach(printer);
  printBlockStart.attach(printer);
  printInstruction.attach(printer);
  printBodyEnd.attach(printer);
  streamInstruction.attach(*printer.OutStreamer);
  if (!printer.OutStreamer->hasRawTextSupport())
    streamLabel.attach(*printer.OutStreamer);
}

} // namespace cglens::record
