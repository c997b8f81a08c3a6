#include "engine/analysis/emission/assembly_listing.h"

#include "engine/analysis/cfg/flow_graph.h"

#include <ranges>

namespace cglens::analysis {
namespace {

constexpr std::string_view Blanks = " \t";

/// Format 1 keeps all the lines of an instruction together.
void addLines(std::vector<AssemblyLine> &lines, const AssemblyLine &whole) {
  for (std::size_t start = 0; start < whole.text.size();) {
    const std::size_t end = std::min(whole.text.find_first_of("\n\v", start), whole.text.size());
    AssemblyLine &line = lines.emplace_back(whole);
    line.text = whole.text.substr(start, end - start);
    if (std::exchange(start, end + 1) > 0)
      line.offset.reset();
  }
}

} // namespace

std::string_view AssemblyLine::mnemonic() const {
  std::string_view word = text;
  word.remove_prefix(std::min(word.find_first_not_of(Blanks), word.size()));
  return word.substr(0, word.find_first_of(Blanks));
}

std::string AssemblyLine::plain() const {
  std::string words;
  bool gap = false;
  for (const char letter : text) {
    const bool blank = Blanks.find(letter) != std::string_view::npos;
    if (!blank && gap && !words.empty())
      words += ' ';
    if (!blank)
      words += letter;
    gap = blank;
  }
  return words;
}

AssemblyListing::AssemblyListing(const replay::Timeline &timeline) {
  const trace::FunctionTrace &function = timeline.function();
  if (function.assembly.empty())
    return;
  const replay::State end = timeline.stateAfter(timeline.last());
  const FlowGraph flow(end);
  const std::vector<trace::BlockId> &layout = end.layout(end.level);
  const std::vector<float> &frequencies = function.frequencies.inLayoutOrder;
  for (std::size_t index = 0; index < layout.size(); ++index) {
    const Loop *loop = flow.loopOf(layout[index]);
    blocks[layout[index]] = {
        frequencies.size() == layout.size() ? std::optional(frequencies[index]) : std::nullopt,
        flow.loopDepth(layout[index]), loop != nullptr && loop->header == layout[index]};
  }

  std::unordered_map<trace::InstructionId, std::uint64_t> begins;
  std::unordered_map<std::size_t, std::uint64_t> offsets;
  if (function.offsets) {
    for (const trace::ByteSpan &span : function.offsets->spans)
      begins[span.instruction] = span.begin;
    for (const trace::LineOffset &line : function.offsets->lines)
      offsets[line.line] = line.offset;
  }

  for (std::size_t index = 0; index < function.assembly.size(); ++index) {
    AssemblyLine line{function.assembly[index]};
    if (!end.has(line.instruction))
      line.instruction = {};
    if (line.instruction)
      line.block = end.blockOf(line.instruction);
    if (!blocks.contains(line.block))
      line.block = {};
    if (line.isInstruction()) {
      if (const auto begin = begins.extract(line.instruction))
        line.offset = begin.mapped();
      if (const auto own = offsets.find(index); own != offsets.end())
        line.offset = own->second;
    }
    addLines(lines, line);
  }
}

std::string whyNoAssembly(const replay::Timeline &timeline) {
  const trace::Reader &trace = timeline.trace();
  const std::optional<trace::Outcome> &outcome = trace.outcome();
  if (!outcome || outcome->ending != trace::Ending::Completed)
    return "There is no assembly: the run ended before this function was emitted.";
  if (std::ranges::count(trace.limitations(), "assembly", &trace::Limitation::feature) > 0)
    return "No assembly was recorded.";
  for (const std::string &flag : trace.run().llcFlags)
    for (const char *name : {"-run-pass", "-stop-after", "-stop-before"})
      if (flag.find(name) <= 1)
        return fmt::format("There is no assembly: with {}, LLVM writes IR or machine code instead.",
                           name);
  return "There is no assembly: the run printed none for this function.";
}

std::string_view nameOf(trace::StackTraffic traffic) {
  constexpr std::array Names{"", "spill", "reload", "folded spill", "folded reload"};
  return Names.at(static_cast<std::size_t>(traffic));
}

std::string spellFrequency(double frequency) {
  constexpr double Huge = 1e9;
  constexpr double Tiny = 1e-3;
  if (frequency > 0 && frequency < Tiny)
    return "<0.001";
  if (!(frequency >= 1000 && frequency < Huge))
    return fmt::format("{:.3g}", frequency >= 999.5 && frequency < 1000 ? 999 : frequency);
  std::string digits = fmt::format("{:.0f}", frequency);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3)
    digits.insert(digits.begin() + at, ',');
  return digits;
}

} // namespace cglens::analysis
