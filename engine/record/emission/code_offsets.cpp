#include "engine/record/emission/code_offsets.h"

#include "engine/record/driver/compilation.h"
#include "engine/record/llvm_version.h"

#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCStreamer.h>

namespace cglens::record {
namespace {

bool emits(llvm::CodeGenFileType type) { return llvm::codegen::getFileType() == type; }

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
  inFunction_ = true;
  functions_.push_back({.id = function, .whole = {.begin = mark(streamer)}});
}

void CodeOffsets::beginInstruction(trace::InstructionId instruction,
                                   const llvm::MCStreamer &streamer) {
  // The printer and each format of debug info all tell of it.
  if (!inFunction_ || !instruction ||
      (!functions_.back().spans.empty() &&
       functions_.back().spans.back().instruction == instruction))
    return;
  const std::size_t here = mark(streamer);
  functions_.back().spans.push_back({instruction, here, here});
}

void CodeOffsets::endInstruction(const llvm::MCStreamer &streamer) {
  if (inFunction_ && !functions_.back().spans.empty())
    functions_.back().spans.back().end = mark(streamer);
}

void CodeOffsets::addLine(std::size_t line, trace::InstructionId instruction, std::size_t place) {
  if (inFunction_)
    functions_.back().lines.push_back({static_cast<std::uint32_t>(line), instruction, place});
}

void CodeOffsets::endFunction(const llvm::MCStreamer &streamer) {
  if (std::exchange(inFunction_, false))
    functions_.back().whole.end = mark(streamer);
}

void CodeOffsets::resolveFromObject(const llvm::MCAssembler &assembler) {
  if (!emits(llvm::CodeGenFileType::ObjectFile))
    return;
  std::vector<Address> addresses;
  addresses.reserve(places_.size());
  for (const Place &place : places_)
    addresses.push_back(addressOf(assembler, place.fragment, place.offset));
  write(addresses);
}

std::string CodeOffsets::labelPrefix() const {
  return compilation_.target().getMCAsmInfo()->getPrivateLabelPrefix().str() + "cglens";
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
  const std::string prefix = labelPrefix();
  std::size_t copied = 0;
  for (const auto &[index, place] : llvm::enumerate(places_)) {
    copy(emitted.slice(std::exchange(copied, place.offset), place.offset));
    text += prefix + std::to_string(index) + ":\n";
  }
  copy(emitted.substr(copied));
  return text;
}

void CodeOffsets::resolveFromAssembly() {
  if (functions_.empty() || !emits(llvm::CodeGenFileType::AssemblyFile))
    return;
  const TrialResult result = locateLabels(compilation_.target(), compilation_.module(),
                                          labelledText(), labelPrefix(), places_.size());
  if (result.fault.empty())
    write(result.addresses);
  else
    admitLack(result.fault);
}

void CodeOffsets::admitLack(const std::string &cause) {
  writer_.add(trace::Limitation{trace::Subject::Emission, "offsets",
                                "Byte offsets and sizes are missing.", cause});
  if (!compilation_.module().debug_compile_units().empty())
    writer_.add(trace::Limitation{
        trace::Subject::Variables, "offsets",
        "Where byte offsets are missing, ranges are counted in instructions.", cause});
}

trace::CodeOffsets CodeOffsets::offsetsOf(const Function &function,
                                          llvm::ArrayRef<Address> addresses) {
  const auto offsetOf = [&](std::size_t place) {
    return addresses[place].offset - addresses[function.whole.begin].offset;
  };
  trace::CodeOffsets offsets{.size = offsetOf(function.whole.end)};
  llvm::DenseMap<std::uint32_t, std::uint64_t> begins; // Of those whose first line is yet to come.
  for (const Span &span : function.spans) {
    const std::uint64_t last = offsets.spans.empty() ? 0 : offsets.spans.back().end;
    if (offsetOf(span.begin) == last && offsetOf(span.end) == last)
      continue;
    offsets.spans.push_back({span.instruction, offsetOf(span.begin), offsetOf(span.end)});
    begins[span.instruction.index()] = offsetOf(span.begin);
  }
  for (const Line &line : function.lines) {
    const auto begin = line.instruction ? begins.find(line.instruction.index()) : begins.end();
    if (addresses[line.place].section == addresses[function.whole.begin].section &&
        (begin == begins.end() || begin->second != offsetOf(line.place)))
      offsets.lines.push_back({line.index, offsetOf(line.place)});
    if (begin != begins.end())
      begins.erase(begin);
  }
  return offsets;
}

void CodeOffsets::write(llvm::ArrayRef<Address> addresses) {
  bool lacking = false;
  for (const Function &function : std::exchange(functions_, {})) {
    // A function that is spread over sections has no offsets from one start.
    const std::uint64_t section = addresses[function.whole.begin].section;
    const auto liesThere = [&](const Span &span) {
      return addresses[span.begin].section == section && addresses[span.end].section == section;
    };
    if (section == 0 || !liesThere(function.whole) || !llvm::all_of(function.spans, liesThere)) {
      lacking = true;
      continue;
    }
    trace::CodeOffsets offsets = offsetsOf(function, addresses);
    writer_.add(trace::CodeSize{function.id, offsets.size});
    writer_.add(function.id, std::move(offsets));
  }
  if (lacking)
    admitLack(emits(llvm::CodeGenFileType::ObjectFile) && LLVM_VERSION_MAJOR < 22
                  ? "this LLVM does not say where it is in an object file"
                  : "a function is spread over several sections");
}

} // namespace cglens::record
