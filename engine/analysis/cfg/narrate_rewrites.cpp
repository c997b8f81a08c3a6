// Words for whole rewrites of the CFG, and for the findings that lead to one or prevent it.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/cfg/rewrite_details.h"
#include "engine/analysis/cfg/rewrite_names.h"
#include "engine/analysis/narration/code_words.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Change;
using replay::Cursor;

std::string_view textOf(event::Refusal cause) {
  static constexpr std::array Texts{"none of the tests that cglens knows of explains why",
                                    "it leads to a landing pad, which only the unwinder may enter",
                                    "inline assembly jumps along it, and cannot be rewritten",
                                    "this target needs its control flow to stay structured",
                                    "the target cannot analyse the branch, so cannot redirect it",
                                    "it goes through a jump table that another block uses too",
                                    "both arms of the branch lead to that block"};
  return Texts.at(static_cast<std::size_t>(cause));
}

std::vector<std::string> outcomeOf(const Cursor &cursor) {
  std::vector<std::string> clauses;
  if (const auto added = changedBlocks(cursor, Change::Added); !added.empty())
    clauses.push_back("creates " + listed(added));
  if (const auto removed = changedBlocks(cursor, Change::Removed); !removed.empty())
    clauses.push_back("erases " + listed(removed));
  if (!clauses.empty()) {
    clauses.back() += format(" ({})", blockCounts(cursor));
    return clauses;
  }
  const auto edges = [&](std::string_view verb, const std::set<replay::Edge> &changed) {
    std::vector<std::string> names;
    names.reserve(changed.size());
    for (const replay::Edge edge : changed)
      names.push_back(nameOf(cursor, edge));
    if (!names.empty())
      clauses.push_back(format("{} {}", verb, listed(names, 3)));
  };
  edges("adds", cursor.changes().addedEdges);
  edges("removes", cursor.changes().removedEdges);
  if (const auto moved = changedBlocks(cursor, Change::Moved); !moved.empty())
    clauses.push_back("moves " + listed(moved));
  return clauses;
}

/// Tells of blocks where there are any to tell of, and else of instructions.
std::string summaryOf(const Cursor &cursor, std::string_view actor) {
  const std::vector<std::string> shape = outcomeOf(cursor);
  const std::vector<std::string> code = instructionClauses(cursor);
  if (shape.empty())
    return format("{} {}.", actor,
                  code.empty() ? "ends with the code that it began with" : sequence(code));
  const auto added = changedOpcodes(cursor, Change::Added);
  const auto erased = changedOpcodes(cursor, Change::Removed);
  std::string summary = format("{} {}.", actor, sequence(shape));
  if (!added.empty() && added == erased)
    summary += format(" It writes {} anew.", some(added, 3));
  else if (!added.empty() && !erased.empty())
    summary += format(" It replaces {} with {}.", some(erased, 3), some(added, 3));
  else if (!code.empty())
    summary += format(" It {}.", sequence(code));
  return summary;
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::Rewrite &rewrite) {
  const auto [name, background] = rewriteName(cursor, rewrite.call);
  return {std::string(name),
          summaryOf(cursor, rewrite.call.empty() ? cursor.pass().name : rewrite.call),
          std::string(background), rewriteDetails(cursor)};
}

template <> Narration narrate(const Cursor &cursor, const event::EdgeSplit &split) {
  const replay::Edge edge{split.from, split.to};
  const replay::State &before = cursor.before();
  const bool critical =
      before.has(split.from) && before.has(split.to) && FlowGraph(before).isCritical(edge);
  const std::string what =
      format("the {}edge {}", critical ? "critical " : "", nameOf(cursor, edge));
  return {"Split " + what,
          format("{} splits {} with {} ({}).", split.call.empty() ? cursor.pass().name : split.call,
                 what, nameOf(cursor, split.between), blockCounts(cursor)),
          critical ? "Code put at the start of this edge would also run on the way to other "
                     "successors, and at its end on the way from other predecessors. It needs a "
                     "block of its own."
                   : "",
          rewriteDetails(cursor)};
}

template <> Narration narrate(const Cursor &cursor, const event::EdgeRefusal &refusal) {
  const std::string edge = nameOf(cursor, replay::Edge{refusal.from, refusal.to});
  return {"Refuse to split " + edge,
          format("SplitCriticalEdge leaves the edge {} whole: {}.", edge, textOf(refusal.cause))};
}

template <> Narration narrate(const Cursor &cursor, const event::BranchTooFar &far) {
  constexpr std::size_t AtEachEnd = 4;
  const std::string &opcode = cursor.state()[far.instruction].opcode;
  const std::string to = nameOf(cursor, far.to);
  Narration told{format("{} cannot reach {}", opcode, to),
                 format("{} at offset {} in {} cannot reach {}, which lies {} bytes {}. Its reach "
                        "is {} bytes.",
                        opcode, far.offset, nameOf(cursor, far.from), to, std::abs(far.distance),
                        far.distance < 0 ? "back" : "ahead", far.reach)};
  for (std::size_t index = 0; index < far.extents.size(); ++index)
    if (const auto &[block, offset, size] = far.extents[index];
        index < AtEachEnd || index + AtEachEnd >= far.extents.size())
      told.details.push_back(
          {nameOf(cursor, block), format("{} at offset {}", counted(size, "byte"), offset)});
    else if (index == AtEachEnd)
      told.details.push_back({"…", counted(far.extents.size() - 2 * AtEachEnd, "more block")});
  return told;
}

} // namespace cglens::analysis
