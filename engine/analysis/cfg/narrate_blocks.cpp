// Words for the primitive edits of blocks and edges.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/cfg/motion/frequencies.h"
#include "engine/analysis/narration/code_words.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Change;
using replay::Cursor;
using trace::BlockId;

/// A second sentence for the instructions that follow an edge.
std::string alsoEdits(const Cursor &cursor) {
  const std::vector<std::string> clauses = instructionClauses(cursor);
  return clauses.empty() ? "" : format(" LLVM also {}.", sequence(clauses));
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::BlockCreate &create) {
  const std::string name = nameOf(cursor, create.block);
  const std::vector<BlockId> &layout = cursor.state().layout(cursor.state().level);
  const auto at = std::ranges::find(layout, create.block);
  if (at == layout.end())
    return {"Create a block",
            "Creates a block that is not yet in the function, and has no number."};
  return {"Create " + name, format("Creates the empty block {}, {}.", name,
                                   at == layout.begin() ? "first in the function"
                                                        : "after " + nameOf(cursor, at[-1]))};
}

template <> Narration narrate(const Cursor &cursor, const event::BlockSplit &split) {
  const std::string from = nameOf(cursor, split.from);
  const std::string to = nameOf(cursor, split.to);
  return {format("Split {} off {}", to, from),
          format("Splits {}, moving {} into {}.", from, some(changedOpcodes(cursor, Change::Moved)),
                 to)};
}

template <> Narration narrate(const Cursor &cursor, const event::BlockMerge &merge) {
  const std::string from = cursor.namesBefore().block(merge.from);
  const std::string to = cursor.namesBefore().block(merge.to);
  return {format("Merge {} into {}", from, to),
          format("Merges {} into {}, moving {} there.", from, to,
                 some(changedOpcodes(cursor, Change::Moved)))};
}

template <> Narration narrate(const Cursor &cursor, const event::BlockMove &) {
  const std::vector<std::string> moved = changedBlocks(cursor, Change::Moved);
  if (moved.empty())
    return {"Change the layout", "A block enters or leaves the function's order of blocks."};
  Narration told{"Move " + listed(moved, 2),
                 format("Moves {} in the order of blocks.", listed(moved))};
  addPlacements(told, cursor);
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::BlockErase &erase) {
  const std::string name = nameOf(cursor, erase.block);
  const auto opcodes = changedOpcodes(cursor, Change::Removed);
  return {"Erase " + name,
          format("Erases {}, {}.", name,
                 opcodes.empty() ? "which is empty" : "and with it " + some(opcodes))};
}

template <> Narration narrate(const Cursor &cursor, const event::EdgeAdd &edge) {
  const std::string from = nameOf(cursor, edge.from);
  return {format("Add {} → {}", from, nameOf(cursor, edge.to)),
          format("{} gains the successor {}.{}", from, withProbability(cursor, edge.from, edge.to),
                 alsoEdits(cursor))};
}

template <> Narration narrate(const Cursor &cursor, const event::EdgeRemove &edge) {
  const std::string from = nameOf(cursor, edge.from);
  const std::string to = nameOf(cursor, edge.to);
  return {format("Remove {} → {}", from, to),
          format("{} loses the successor {}.{}", from, to, alsoEdits(cursor))};
}

template <> Narration narrate(const Cursor &cursor, const event::EdgeTransfer &transfer) {
  std::vector<std::string> successors;
  successors.reserve(transfer.successors.size());
  for (const BlockId successor : transfer.successors)
    successors.push_back(withProbability(cursor, transfer.to, successor));
  const std::string from = nameOf(cursor, transfer.from);
  const std::string to = nameOf(cursor, transfer.to);
  const bool one = successors.size() == 1;
  return {format("Transfer successors {} → {}", from, to),
          format("The {} {} {} from {} to {}.{}", one ? "successor" : "successors",
                 listed(successors), one ? "moves" : "move", from, to, alsoEdits(cursor))};
}

template <> Narration narrate(const Cursor &cursor, const event::BlockDuplicate &copy) {
  const std::string from = nameOf(cursor, copy.from);
  const std::string to = nameOf(cursor, copy.to);
  std::vector<std::string> erased;
  if (cursor.before().has(copy.to))
    for (const trace::InstructionId id : cursor.before()[copy.to].code)
      if (!cursor.state().has(id))
        erased.push_back(cursor.before()[id].opcode);
  return {format("Copy {} into {}", from, to),
          format("Copies {} into {}, which gains {}{}.", from, to,
                 some(changedOpcodes(cursor, Change::Added), 4),
                 erased.empty() ? "" : " in place of " + some(erased))};
}

template <> Narration narrate(const Cursor &cursor, const event::EdgeRedirect &edge) {
  const std::string from = nameOf(cursor, edge.from);
  const std::string former = nameOf(cursor, edge.former);
  return {format("Redirect {} to {}", from, nameOf(cursor, edge.to)),
          format("The successor {} of {} is replaced by {}.{}", former, from,
                 withProbability(cursor, edge.from, edge.to), alsoEdits(cursor))};
}

} // namespace cglens::analysis
