#include "engine/analysis/narration/failure_words.h"

#include "engine/analysis/narration/narration.h"
#include "engine/analysis/narration/wording.h"
#include "engine/analysis/selection/generic_steps.h"
#include "engine/analysis/selection/rules.h"
#include "engine/analysis/why/selection_causes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <ranges>

namespace cglens::analysis {

namespace event = trace::event;
using End = event::Crash::Cause;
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
  std::string maker = ruleOf(timeline, index).name;
  if (const auto callers = timeline.trace().callersOf(step); maker.empty() && !callers.empty())
    maker = callers.front();
  return maker.empty() ? words : format("{} ({})", words, maker);
}

/// What LLVM was working on when it stopped, and the IR and the source that this came from.
static std::vector<Detail> culpritOf(const Cursor &cursor, const event::Crash &crash) {
  const replay::State &state = cursor.state();
  std::vector<Detail> details;
  trace::InstructionId ir;
  trace::Location location;
  if (const trace::Node *node = state.dag.find(crash.node)) {
    details.push_back({"Node", cursor.names().text(*node)});
    std::tie(ir, location) = std::pair(node->irInstruction, node->location);
  } else if (state.has(crash.instruction)) {
    details.push_back({"Instruction", cursor.names().text(crash.instruction)});
    location = state[crash.instruction].location;
    if (const auto chain = selectionOf(cursor.timeline(), crash.instruction);
        !chain.empty() && startsFromIr(cursor.timeline()[chain.back().step]))
      ir = workedOn(cursor.timeline()[chain.back().step]);
  }
  if (state.has(ir)) {
    details.push_back({"From IR", cursor.names().text(ir)});
    location = location.line != 0 ? location : state[ir].location;
  }
  if (location.scope && location.line != 0)
    details.push_back(
        {"Source",
         sourcePlaceOf({.file = cursor.timeline().function().scopes[location.scope.index()].file,
                        .line = location.line})});
  return details;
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
  if (crash.cause == End::Circle)
    return {"LLVM loops" + place,
            format("LLVM is stopped{}: {}", place, causeOf(crash, cursor.timeline())),
            "Two rules that undo each other keep a pass busy for ever. The steps before this one "
            "are the last turns."};
  if (crash.cause == End::Module)
    return {"LLVM reports an error",
            format("LLVM reports an error in the module, and does not say in which function: {}",
                   crash.message)};
  if (const std::string source = sourcePlaceOf(crash); crash.cause == End::Error) {
    Narration told{"LLVM reports an error" + place,
                   format("LLVM reports an error{}{}: {}", place,
                          source.empty() ? "" : ", at " + source, crash.message),
                   "LLVM carries on to find more errors, but emits nothing, and the code from here "
                   "on means little."};
    if (cursor.state().has(crash.instruction))
      told.details.push_back({"Instruction", cursor.names().text(crash.instruction)});
    return told;
  }
  // Below its first line, "Cannot select" lists the node's operands, which the DAG shows.
  const std::string message =
      crash.node ? crash.message.substr(0, crash.message.find('\n')) : crash.message;
  Narration told{"LLVM stops" + place,
                 format("LLVM stops{}: {}", place, message),
                 {},
                 culpritOf(cursor, crash)};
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
