#include "engine/analysis/emission/source_lines.h"

#include "engine/analysis/why/parentage.h"
#include "engine/replay/ledger.h"

#include <ranges>

namespace cglens::analysis {
namespace {

using replay::Ledger;
using trace::InstructionId;

struct TextLine {
  std::uint32_t number = 0;
  std::string_view text; ///< With no comment, and no spaces at its ends.
};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

bool hasWord(std::string_view text, std::string_view word) {
  const auto isPart = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 ||
                                std::string_view("_.%@").find(text[at]) != std::string_view::npos);
  };
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
    if (!isPart(at - 1) && !isPart(at + word.size()))
      return true;
  return false;
}

bool opensFunction(std::string_view line, const std::string &name, bool machine) {
  if (machine)
    return line.starts_with("name:") && trimmed(line.substr(line.find(':') + 1)) == name;
  line = trimmed(line);
  return line.starts_with("define") && (line.find("@" + name + "(") != std::string_view::npos ||
                                        line.find("@\"" + name + "\"(") != std::string_view::npos);
}

/// The function's first line, then those of its body.
std::vector<TextLine> textOf(std::string_view text, const std::string &name, bool machine) {
  std::vector<TextLine> lines;
  bool inBody = !machine;
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    if (lines.empty() && !opensFunction(whole, name, machine))
      continue;
    const std::string_view line = trimmed(whole.substr(0, whole.find(';')));
    if (machine ? whole.starts_with("...") || whole.starts_with("---") : line == "}")
      break;
    if (lines.empty() || (inBody && !line.empty()))
      lines.push_back({number, line});
    inBody |= whole.starts_with("body:");
  }
  return lines;
}

/// A label, a list that heads a block, or the rest of an instruction that began above.
bool beginsNoInstruction(std::string_view line) {
  constexpr std::array Starts{"successors:", "liveins:", "}",      "{",      "]",
                              "to label ",   "cleanup",  "catch ", "filter "};
  const std::string_view word = line.substr(0, line.find(' '));
  const bool isCase = word.size() > 1 && word[0] == 'i' &&
                      word.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return line.ends_with(':') || isCase ||
         (word != "cleanupret" &&
          std::ranges::any_of(Starts, [&](const char *start) { return line.starts_with(start); }));
}

/// Gives each instruction that has no line that of the one that it was made from.
void inherit(SourceLines &source, const replay::Timeline &timeline) {
  constexpr std::size_t MostForParents = 4000; // Each may take two seeks to find.
  const Ledger &ledger = timeline.derived<Ledger>();
  for (const Ledger::InstructionLife &life : ledger.instructions()) {
    const trace::Instruction &made = *life.versions.front().instruction;
    if (life.created() == 0)
      continue;
    InstructionId origin = made.clonedFrom ? made.clonedFrom : ledger.irOrigin(made);
    if (!origin && !made.emittedFrom && ledger.instructions().size() <= MostForParents)
      origin = parentOf(timeline, made.id).id;
    source.lines[made.id.index()] = source.of(origin);
  }
}

} // namespace

std::uint32_t lineIn(const std::string &file, trace::Location location,
                     const trace::FunctionTrace &function) {
  while (location.scope) {
    const trace::Scope *scope = &function.scopes[location.scope.index()];
    if (scope->file == file)
      return location.line;
    while (!scope->inlinedAt && scope->parent)
      scope = &function.scopes[scope->parent.index()];
    location = scope->inlinedAt.value_or(trace::Location());
  }
  return 0;
}

SourceLines debugLinesOf(const replay::Timeline &timeline) {
  const trace::FunctionTrace &function = timeline.function();
  if (function.scopes.empty() && (!function.lineTable || function.lineTable->lines.empty()))
    return {};
  const Ledger &ledger = timeline.derived<Ledger>();
  SourceLines source{.lines = std::vector<std::uint32_t>(ledger.instructions().size())};
  if (!function.scopes.empty()) {
    source.file = function.scopes.front().file;
    source.start = function.scopes.front().line;
    for (const Ledger::InstructionLife &life : ledger.instructions())
      if (!life.last().is(trace::Instruction::Debug))
        source.lines[life.last().id.index()] = lineIn(source.file, life.last().location, function);
    return source;
  }
  source.file = function.lineTable->file;
  source.start = function.lineTable->lines.front().line;
  for (const auto &[instruction, line] : function.lineTable->lines)
    if (instruction.index() < source.lines.size())
      source.lines[instruction.index()] = line;
  return source;
}

SourceLines inputLinesOf(const replay::Timeline &timeline, std::string_view text) {
  const replay::State input = timeline.stateAfter(0);
  std::vector<TextLine> body =
      textOf(text, timeline.info().name, input.level == trace::Level::Machine);
  if (body.empty())
    return {};
  SourceLines source{.start = body.front().number};
  body.erase(body.begin());
  std::erase_if(body, [](const TextLine &line) { return beginsNoInstruction(line.text); });

  source.lines.resize(timeline.derived<Ledger>().instructions().size());
  auto line = body.begin();
  for (const trace::BlockId block : input.layout(input.level))
    for (const InstructionId id : input[block].code) {
      const bool debug = input[id].is(trace::Instruction::Debug) && line != body.end() &&
                         line->text.find("dbg") != std::string_view::npos;
      if (line == body.end() || (!debug && !hasWord(line->text, input[id].opcode)))
        return {.start = source.start};
      source.lines[id.index()] = line++->number;
    }
  if (line != body.end())
    return {.start = source.start};
  inherit(source, timeline);
  return source;
}

std::string whyNoLines(const replay::Timeline &timeline) {
  const std::optional<trace::LineTable> &table = timeline.function().lineTable;
  if (!timeline.trace().run().usesClang() || !timeline.trace().outcome())
    return {};
  const std::string offer = "-g would add the source line of each instruction, and the variables.";
  return table && !table->sameCode
             ? "With line tables clang emits other code for this function, so they are not used. " +
                   offer
             : offer;
}

} // namespace cglens::analysis
