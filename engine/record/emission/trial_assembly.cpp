#include "engine/record/emission/trial_assembly.h"

#include "engine/record/driver/apart.h"
#include "engine/record/llvm_version.h"
#include "engine/trace/storage/packing.h"

#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCAssembler.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCObjectStreamer.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SourceMgr.h>

namespace cglens::record {
namespace {

/// Assembles `text` and hands over the result before it is torn down. Gives the first error, if
/// any.
std::string assemble(const llvm::TargetMachine &machine, const llvm::MCSubtargetInfo &subtarget,
                     const std::string &text,
                     llvm::function_ref<void(llvm::MCContext &, const llvm::MCAssembler &)> use) {
  const llvm::Target &target = machine.getTarget();
  if (!target.hasMCAsmParser() || !target.hasMCAsmBackend())
    return "LLVM has no assembler for this target";
  std::string fault;
  const llvm::MCTargetOptions &options = machine.Options.MCOptions;

  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), {});
  const auto keepFirst = [](const llvm::SMDiagnostic &diagnostic, void *kept) {
    if (auto &first = *static_cast<std::string *>(kept);
        first.empty() && diagnostic.getKind() == llvm::SourceMgr::DK_Error)
      first = diagnostic.getMessage();
  };
  sources.setDiagHandler(keepFirst, &fault);
  llvm::MCContext context(machine.getTargetTriple(), machine.getMCAsmInfo(),
                          machine.getMCRegisterInfo(), &subtarget, &sources, &options);
  context.setDiagnosticHandler(
      [&](const llvm::SMDiagnostic &diagnostic, auto &&...) { keepFirst(diagnostic, &fault); });
  const std::unique_ptr<llvm::MCObjectFileInfo> fileInfo(
      target.createMCObjectFileInfo(context, machine.isPositionIndependent()));
  context.setObjectFileInfo(fileInfo.get());

  llvm::raw_null_ostream objectStream;
  std::unique_ptr<llvm::MCAsmBackend> backend(
      target.createMCAsmBackend(subtarget, *machine.getMCRegisterInfo(), options));
  auto objectWriter = backend->createObjectWriter(objectStream);
  const std::unique_ptr<llvm::MCStreamer> streamer(target.createMCObjectStreamer(
      machine.getTargetTriple(), context, std::move(backend), std::move(objectWriter),
      std::unique_ptr<llvm::MCCodeEmitter>(
          target.createMCCodeEmitter(*machine.getMCInstrInfo(), context)),
      subtarget));
  const std::unique_ptr<llvm::MCAsmParser> parser(
      llvm::createMCAsmParser(sources, context, *streamer, *machine.getMCAsmInfo()));
  const std::unique_ptr<llvm::MCTargetAsmParser> targetParser(
      target.createMCAsmParser(subtarget, *parser, *machine.getMCInstrInfo(), options));
  parser->setTargetParser(*targetParser);
  if (parser->Run(/*NoInitialTextSection=*/false))
    return "LLVM's assembler refuses the emitted text (" + fault + ")";
  use(context, static_cast<llvm::MCObjectStreamer &>(*streamer).getAssembler());
  return {};
}

/// One with every feature that any function has. Few targets say in the text which each needs.
std::unique_ptr<llvm::MCSubtargetInfo> subtargetForAll(const llvm::TargetMachine &machine,
                                                       const llvm::Module &module) {
  std::unique_ptr<llvm::MCSubtargetInfo> all;
  for (const llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    const llvm::TargetSubtargetInfo &own = *machine.getSubtargetImpl(function);
    if (!all)
      all.reset(machine.getTarget().createMCSubtargetInfo(
          version::asPartTriple(machine.getTargetTriple()), own.getCPU(), own.getFeatureString()));
    all->setFeatureBits(all->getFeatureBits() | own.getFeatureBits());
  }
  return all;
}

} // namespace

Address addressOf(const llvm::MCAssembler &assembler, const llvm::MCFragment *fragment,
                  std::uint64_t offset) {
  if (fragment == nullptr || offset == SIZE_MAX)
    return {};
  return {reinterpret_cast<std::uintptr_t>(fragment->getParent()),
          assembler.getFragmentOffset(*fragment) + offset};
}

TrialResult locateLabels(const llvm::TargetMachine &machine, const llvm::Module &module,
                         const std::string &text, const std::string &prefix, std::size_t count) {
  constexpr unsigned Seconds = 120;
  const std::string answer = runApart(Seconds, [&](llvm::raw_ostream &out) {
    TrialResult result;
    const auto use = [&](llvm::MCContext &context, const llvm::MCAssembler &assembler) {
      for (std::size_t index = 0; index < count; ++index) {
        const llvm::MCSymbol *symbol = context.lookupSymbol(prefix + std::to_string(index));
        result.addresses.push_back(
            symbol != nullptr ? addressOf(assembler, symbol->getFragment(), symbol->getOffset())
                              : Address());
      }
    };
    result.fault = assemble(machine, *machine.getMCSubtargetInfo(), text, use);
    if (!result.fault.empty())
      result.fault = assemble(machine, *subtargetForAll(machine, module), text, use);
    out << trace::packed(result);
  });
  if (answer.empty())
    return {.fault = "LLVM's assembler crashed on the emitted text, or did not end"};
  std::size_t start = 0;
  return trace::unpackAt<TrialResult>(answer, start);
}

} // namespace cglens::record
