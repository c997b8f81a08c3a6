// The assembly printer's debug handler: LLVM's variable history, and where each instruction lands,
// even one that emits nothing.
#include "engine/record/probes/machine_edit.h"

#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/DbgEntityHistoryCalculator.h>
#include <llvm/CodeGen/DebugHandlerBase.h>
#include <llvm/MC/MCStreamer.h>

namespace cglens::record {
namespace {

trace::event::DebugHistory describe(const llvm::DbgValueHistoryMap &map, FunctionTables &tables,
                                    const MachineShadow &shadow) {
  trace::event::DebugHistory history;
  for (const auto &[entity, entries] : map) {
    trace::VariableHistory &variable = history.variables.emplace_back(trace::VariableHistory{
        tables.variable(*llvm::cast<llvm::DILocalVariable>(entity.first), entity.second)});
    for (const llvm::DbgValueHistoryMap::Entry &entry : entries)
      variable.entries.push_back(
          {shadow.idOf(entry.getInstr()), entry.isClobber(),
           entry.isClosed() ? std::optional<std::uint32_t>(entry.getEndIndex()) : std::nullopt});
  }
  return history;
}

/// Calls `use(offsets, streamer, recording)` while the handler prints a recorded function.
template <class Use> void withOffsets(const llvm::DebugHandlerBase *handler, Use use) {
  if (handler->Asm != nullptr)
    if (FunctionRecording *recording = Recording::editing(handler->Asm->MF))
      use(Recording::active()->offsets(), *handler->Asm->OutStreamer, *recording);
}

} // namespace

CGLENS_PROBE(calculateHistory,
             "_ZN4llvm25calculateDbgEntityHistoryEPKNS_15MachineFunctionEPKNS_18TargetRegisterInfoE"
             "RNS_18DbgValueHistoryMapERNS_16DbgLabelInstrMapE",
             void, const llvm::MachineFunction *function, const void *registers,
             llvm::DbgValueHistoryMap *history, void *labels) {
  calculateHistory(function, registers, history, labels);
  withShadow(function, [&](FunctionRecording &recording, MachineShadow &shadow) {
    recording.look();
    trace::event::DebugHistory step = describe(*history, recording.tables(), shadow);
    step.frameVariables = frameVariablesOf(*function, recording.tables(), true);
    step.dwarfVersion = function->getContext().getDwarfVersion();
    recording.write({std::move(step)});
  });
}

CGLENS_PROBE(beginInstruction, "_ZN4llvm16DebugHandlerBase16beginInstructionEPKNS_12MachineInstrE",
             void, llvm::DebugHandlerBase *handler, const llvm::MachineInstr *instruction) {
  withOffsets(handler, [&](CodeOffsets &offsets, auto &streamer, FunctionRecording &recording) {
    offsets.beginInstruction(recording.machine(*handler->Asm->MF).idOf(instruction), streamer);
  });
  beginInstruction(handler, instruction);
}

CGLENS_PROBE(endInstruction, "_ZN4llvm16DebugHandlerBase14endInstructionEv", void,
             llvm::DebugHandlerBase *handler) {
  withOffsets(handler, [](CodeOffsets &offsets, auto &streamer, FunctionRecording &) {
    offsets.endInstruction(streamer);
  });
  endInstruction(handler);
}

CGLENS_PROBE(finishObject, "_ZN4llvm11MCAssembler6FinishEv", void, llvm::MCAssembler *assembler) {
  finishObject(assembler);
  if (Recording *recording = Recording::active())
    recording->offsets().resolveFromObject(*assembler);
}

} // namespace cglens::record
