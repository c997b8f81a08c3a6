#include "engine/record/emission/code_offsets.h"

#include "engine/record/driver/compilation.h"
#include "engine/record/llvm_version.h"

#include <llvm/CodeGen/CommandFlags.h>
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

bool emits(llvm::CodeGenFileType type) { return llvm::codegen::getFileType() == type; }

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

  llvm::SmallString<0> object;
  llvm::raw_svector_ostream objectStream(object);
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
          version::asTriple(machine.getTargetTriple()), own.getCPU(), own.getFeatureString()));
    all->setFeatureBits(all->getFeatureBits() | own.getFeatureBits());
  }
  return all;
}

} // namespace

std::size_t CodeOffsets::mark(const llvm::MCStreamer &streamer) {
  const Place place = emits(llvm::CodeGenFileType::ObjectFile)
                          ? Place{streamer.getCurrentFragment(), version::fragmentSize(streamer)}
                          : Place{nullptr, compilation_.output().size()};
  if (places_.empty() || places_.back() != place)
    places_.push_back(place);
  return places_.size() - 1;
}

void CodeOffsets::beginFunction(trace::FunctionId function, const llvm::MCStreamer &streamer) {
  if (std::exchange(inFunction_, true))
    return; // A second debug format is at work on the same function.
  functions_.push_back({.id = function, .whole = {.begin = mark(streamer)}});
}

void CodeOffsets::beginInstruction(trace::InstructionId instruction,
                                   const llvm::MCStreamer &streamer) {
  if (!inFunction_ || !instruction)
    return;
  const std::size_t here = mark(streamer);
  functions_.back().spans.push_back({instruction, here, here});
}

void CodeOffsets::endInstruction(const llvm::MCStreamer &streamer) {
  if (inFunction_ && !functions_.back().spans.empty())
    functions_.back().spans.back().end = mark(streamer);
}

// By now the printer may have moved on to the section of a jump table. The label may lie past the
// last instruction, as after PowerPC's traceback table.
void CodeOffsets::endFunction(const llvm::MCSymbol *end) {
  if (!std::exchange(inFunction_, false))
    return;
  functions_.back().whole.end = places_.size() - 1;
  functions_.back().end = end;
  functions_.back().endName = end != nullptr ? end->getName() : "";
}

void CodeOffsets::resolveFromObject(const llvm::MCAssembler &assembler) {
  if (emits(llvm::CodeGenFileType::ObjectFile))
    write(assembler);
}

std::string CodeOffsets::labelOf(std::size_t place) const {
  return compilation_.target().getMCAsmInfo()->getPrivateLabelPrefix().str() + "cglens" +
         std::to_string(place);
}

std::string CodeOffsets::labelledText() const {
  const llvm::StringRef emitted(compilation_.output().data(), compilation_.output().size());
  std::string text;
  bool inDebugInfo = false;
  // Debug and unwind info is most of the text, and moves no instruction. What the code needs, such
  // as PowerPC's table of contents, may come after it.
  const auto copy = [&](llvm::StringRef part) {
    while (!part.empty()) {
      const llvm::StringRef line = part.take_front(std::min(part.find('\n'), part.size() - 1) + 1);
      part = part.drop_front(line.size());
      if (line.starts_with("\t.section\t") || line == "\t.text\n" || line == "\t.data\n")
        inDebugInfo = line.starts_with("\t.section\t.debug_");
      if (!inDebugInfo && !line.starts_with("\t.loc\t") && !line.starts_with("\t.cfi_") &&
          !line.take_front(20).contains("DEBUG_VALUE:"))
        text += line;
    }
  };
  std::size_t copied = 0;
  for (const auto &[index, place] : llvm::enumerate(places_)) {
    copy(emitted.slice(std::exchange(copied, place.offset), place.offset));
    text += labelOf(index) + ":\n";
  }
  copy(emitted.substr(copied));
  return text;
}

void CodeOffsets::resolveFromAssembly() {
  if (functions_.empty() || !emits(llvm::CodeGenFileType::AssemblyFile))
    return;
  const std::string text = labelledText();
  const auto use = [&](llvm::MCContext &context, const llvm::MCAssembler &assembler) {
    for (auto &&[index, place] : llvm::enumerate(places_))
      if (const llvm::MCSymbol *symbol = context.lookupSymbol(labelOf(index)))
        place = {symbol->getFragment(), symbol->getOffset()};
    for (Function &function : functions_)
      function.end = context.lookupSymbol(function.endName);
    write(assembler);
  };
  const llvm::TargetMachine &machine = compilation_.target();
  std::string fault = assemble(machine, *machine.getMCSubtargetInfo(), text, use);
  if (!fault.empty())
    fault = assemble(machine, *subtargetForAll(machine, compilation_.module()), text, use);
  if (!fault.empty())
    admitLack(fault);
}

void CodeOffsets::admitLack(const std::string &cause) {
  writer_.add(trace::Limitation{
      trace::Subject::Variables, "offsets",
      "Where byte offsets are missing, ranges are counted in instructions.", cause});
}

void CodeOffsets::write(const llvm::MCAssembler &assembler) {
  bool lacking = false;
  for (const Function &function : std::exchange(functions_, {})) {
    const auto places = llvm::ArrayRef(places_).slice(
        function.whole.begin, function.whole.end - function.whole.begin + 1);
    // A function that is spread over sections has no offsets from one start.
    if (!llvm::all_of(places, [&](const Place &place) {
          return place.fragment != nullptr && place.offset != SIZE_MAX &&
                 place.fragment->getParent() == places.front().fragment->getParent();
        })) {
      lacking = true;
      continue;
    }
    const auto address = [&](std::size_t index) {
      return assembler.getFragmentOffset(*places_[index].fragment) + places_[index].offset;
    };
    const std::uint64_t start = address(function.whole.begin);
    trace::CodeOffsets offsets{.size = address(function.whole.end) - start};
    if (const llvm::MCFragment *last =
            function.end != nullptr ? function.end->getFragment() : nullptr;
        last != nullptr && last->getParent() == places.front().fragment->getParent())
      offsets.size = assembler.getFragmentOffset(*last) + function.end->getOffset() - start;
    for (const Span &span : function.spans)
      offsets.spans.push_back(
          {span.instruction, address(span.begin) - start, address(span.end) - start});
    writer_.add(function.id, std::move(offsets));
  }
  if (lacking)
    admitLack(emits(llvm::CodeGenFileType::ObjectFile) && LLVM_VERSION_MAJOR < 22
                  ? "this LLVM does not say where it is in an object file"
                  : "a function is spread over several sections");
}

} // namespace cglens::record
