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

/// Assembles `text` and, unless that fails, hands over the result before it is torn down.
void assemble(const llvm::TargetMachine &machine, const std::string &text,
              llvm::function_ref<void(llvm::MCContext &, const llvm::MCAssembler &)> use) {
  const llvm::Target &target = machine.getTarget();
  if (!target.hasMCAsmParser() || !target.hasMCAsmBackend())
    return;
  const llvm::MCSubtargetInfo &subtarget = *machine.getMCSubtargetInfo();
  const llvm::MCTargetOptions &options = machine.Options.MCOptions;

  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), {});
  sources.setDiagHandler([](const llvm::SMDiagnostic &, void *) {});
  llvm::MCContext context(machine.getTargetTriple(), machine.getMCAsmInfo(),
                          machine.getMCRegisterInfo(), &subtarget, &sources, &options);
  context.setDiagnosticHandler([](auto &&...) {});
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
  if (!parser->Run(/*NoInitialTextSection=*/false))
    use(context, static_cast<llvm::MCObjectStreamer &>(*streamer).getAssembler());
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

// By now the printer may have moved on to the section of a jump table.
void CodeOffsets::endFunction() {
  if (std::exchange(inFunction_, false))
    functions_.back().whole.end = places_.size() - 1;
}

void CodeOffsets::resolveFromObject(const llvm::MCAssembler &assembler) {
  if (emits(llvm::CodeGenFileType::ObjectFile))
    write(assembler);
}

void CodeOffsets::resolveFromAssembly() {
  if (functions_.empty() || !emits(llvm::CodeGenFileType::AssemblyFile))
    return;
  const llvm::StringRef emitted(compilation_.output().data(), compilation_.output().size());
  const auto label = [&](std::size_t index) {
    return compilation_.target().getMCAsmInfo()->getPrivateLabelPrefix().str() + "cglens" +
           std::to_string(index);
  };
  std::string text;
  // Debug and unwind info is most of the text, and moves no instruction.
  const auto copy = [&](llvm::StringRef part) {
    while (!part.empty()) {
      const llvm::StringRef line = part.take_front(std::min(part.find('\n'), part.size() - 1) + 1);
      part = part.drop_front(line.size());
      if (!line.starts_with("\t.loc\t") && !line.starts_with("\t.cfi_") &&
          !line.take_front(20).contains("DEBUG_VALUE:"))
        text += line;
    }
  };
  std::size_t copied = 0;
  for (const auto &[index, place] : llvm::enumerate(places_)) {
    copy(emitted.slice(std::exchange(copied, place.offset), place.offset));
    text += label(index) + ":\n";
  }
  copy(emitted.slice(copied, emitted.find("\t.section\t.debug_", copied)));

  assemble(compilation_.target(), text,
           [&](llvm::MCContext &context, const llvm::MCAssembler &assembler) {
             for (auto &&[index, place] : llvm::enumerate(places_))
               if (const llvm::MCSymbol *symbol = context.lookupSymbol(label(index)))
                 place = {symbol->getFragment(), symbol->getOffset()};
             write(assembler);
           });
}

void CodeOffsets::write(const llvm::MCAssembler &assembler) {
  for (const Function &function : std::exchange(functions_, {})) {
    const auto places = llvm::ArrayRef(places_).slice(
        function.whole.begin, function.whole.end - function.whole.begin + 1);
    // A function that is spread over sections has no offsets from one start.
    if (!llvm::all_of(places, [&](const Place &place) {
          return place.fragment != nullptr && place.offset != SIZE_MAX &&
                 place.fragment->getParent() == places.front().fragment->getParent();
        }))
      continue;
    const auto address = [&](std::size_t index) {
      return assembler.getFragmentOffset(*places_[index].fragment) + places_[index].offset;
    };
    const std::uint64_t start = address(function.whole.begin);
    trace::CodeOffsets offsets{.size = address(function.whole.end) - start};
    for (const Span &span : function.spans)
      offsets.spans.push_back(
          {span.instruction, address(span.begin) - start, address(span.end) - start});
    writer_.add(function.id, std::move(offsets));
  }
}

} // namespace cglens::record
