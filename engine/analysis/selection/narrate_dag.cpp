// Words for the steps that build and rewrite a SelectionDAG.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/narration/wording.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Cursor;

std::size_t liveNodes(const replay::DagState &dag) {
  return static_cast<std::size_t>(std::ranges::count(dag.nodes, false, &replay::NodeState::erased));
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::DagPhase &phase) {
  constexpr std::array Titles{"Build the DAG",       "Combine",
                              "Legalise types",      "Legalise vectors",
                              "Legalise operations", "Select"};
  constexpr std::array Agents{
      "",         "The combiner", "The type legaliser", "The vector legaliser", "The legaliser",
      "Selection"};
  const auto which = static_cast<std::size_t>(phase.phase);
  const replay::DagState &dag = cursor.state().dag;
  const std::string block = cursor.names().block(dag.block);
  if (phase.phase == event::Phase::Build)
    return {Titles[which],
            format("LLVM builds a DAG of {} for {}.", counted(liveNodes(dag), "node"), block)};
  if (cursor.timeline().isIdle(cursor.index()))
    return {Titles[which], format("{} leaves the DAG of {} as it was.", Agents[which], block)};
  const std::size_t rewrites = cursor.index() - cursor.timeline().first(cursor.index());
  return {Titles[which],
          format("{} {} the DAG of {} ({} → {} nodes).", Agents[which],
                 rewrites > 0 ? "makes " + counted(rewrites, "rewrite") + " in" : "tidies", block,
                 liveNodes(cursor.before().dag), liveNodes(dag))};
}

template <> Narration narrate(const Cursor &cursor, const event::DagRewrite &rewrite) {
  const trace::Node *former = cursor.before().dag.find(rewrite.replaced);
  const trace::Node &replaced =
      former != nullptr ? *former : *cursor.state().dag.find(rewrite.replaced);
  const trace::Node *replacement = cursor.state().dag.find(rewrite.replacement);
  if (replacement == nullptr)
    return {"Remove " + replaced.opcode, format("{} is folded away.", nameOf(cursor, replaced))};
  const std::string title = format("{} → {}", replaced.opcode, replacement->opcode);
  if (replacement->selected && !replaced.selected)
    return {title, format("{} is selected as {}.", nameOf(cursor, replaced), replacement->opcode)};
  if (rewrite.replacement == rewrite.replaced)
    return {"Update " + replaced.opcode,
            format("{} is updated in place.", nameOf(cursor, replaced))};
  return {title, format("What used {} now uses {}.", nameOf(cursor, replaced),
                        nameOf(cursor, *replacement))};
}

} // namespace cglens::analysis
