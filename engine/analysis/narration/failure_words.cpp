#include "engine/analysis/narration/failure_words.h"

#include "engine/analysis/narration/narration.h"
#include "engine/analysis/narration/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <ranges>

namespace cglens::analysis {

namespace event = trace::event;
using Cause = event::Crash::Cause;
using fmt::format;
using replay::Cursor;

/// "and → sign_extend_inreg, in performSETCCCombine"
static std::string turnOf(const replay::Timeline &timeline, replay::StepIndex index,
                          const replay::State &state) {
  const trace::Step &step = timeline[index];
  std::string words(step.kind());
  if (const auto *rewrite = step.as<event::DagRewrite>()) {
    const trace::Node *from = state.dag.find(rewrite->replaced);
    const trace::Node *to = state.dag.find(rewrite->replacement);
    if (from != nullptr)
      words = format("{} → {}", from->opcode, to != nullptr ? to->opcode : "nothing");
  }
  const std::vector<std::string> callers = timeline.trace().callersOf(step);
  return callers.empty() ? words : format("{} in {}", words, callers.front());
}

std::string sourcePlaceOf(const event::Crash &crash) {
  if (!crash.line)
    return {};
  return format("{}:{}{}", std::filesystem::path(crash.file).filename().string(), *crash.line,
                crash.column.value_or(0) != 0 ? format(":{}", *crash.column) : "");
}

std::string causeOf(const event::Crash &crash, const replay::Timeline &timeline) {
  constexpr std::size_t Most = 8;
  if (crash.cycle.empty())
    return crash.message;
  const replay::State state = timeline.stateAfter(crash.cycle.back());
  std::vector<std::string> turns;
  for (const trace::StepNumber step : crash.cycle | std::views::take(Most))
    turns.push_back(turnOf(timeline, step, state));
  return format("{}. Each turn is {}{}.", crash.message, fmt::join(turns, ", then "),
                crash.cycle.size() > Most ? format(", and {} more", crash.cycle.size() - Most)
                                          : "");
}

std::optional<replay::StepIndex> firstFailure(const replay::Timeline &timeline) {
  for (replay::StepIndex index = 0; index < timeline.size(); ++index)
    if (timeline[index].as<event::Crash>() != nullptr)
      return index;
  return std::nullopt;
}

template <> Narration narrate(const Cursor &cursor, const event::Crash &crash) {
  const std::string place = cursor.step().pass ? " in " + cursor.pass().spelling() : "";
  if (crash.ownFault)
    return {"cglens's recorder crashes" + place,
            format("cglens's recorder crashes in its own code{}: {}. LLVM did not stop, and llc "
                   "may well compile this input.",
                   place, crash.message)};
  if (crash.cause == Cause::Circle)
    return {"LLVM loops" + place,
            format("LLVM is stopped{}: {}", place, causeOf(crash, cursor.timeline())),
            "Two rules that undo each other keep a pass busy for ever. The steps before this one "
            "are the last turns."};
  if (crash.cause == Cause::Module)
    return {"LLVM reports an error",
            format("LLVM reports an error in the module, and does not say in which function: {}",
                   crash.message)};
  if (const std::string source = sourcePlaceOf(crash); crash.cause == Cause::Error) {
    Narration told{"LLVM reports an error" + place,
                   format("LLVM reports an error{}{}: {}", place,
                          source.empty() ? "" : ", at " + source, crash.message),
                   "LLVM carries on to find more errors, but emits nothing, and the code from here "
                   "on means little."};
    if (cursor.state().has(crash.instruction))
      told.details.push_back({"Instruction", cursor.names().text(crash.instruction)});
    return told;
  }
  Narration told{"LLVM stops" + place, format("LLVM stops{}: {}", place, crash.message)};
  for (const auto part : crash.report | std::views::split('\n')) {
    std::string line(part.begin(), part.end());
    std::erase(line, '*');
    if (const std::size_t colon = line.find(':'); colon != std::string::npos)
      told.details.push_back(
          {capitalized(line.substr(0, colon).substr(std::min(colon, line.find_first_not_of("- ")))),
           line.substr(colon + 1)});
  }
  return told;
}

} // namespace cglens::analysis
