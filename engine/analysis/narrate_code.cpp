#include "engine/analysis/narrate_code.h"

#include "engine/analysis/wording.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Change;
using trace::BlockId;

constexpr std::array Verbs{std::pair{Change::Added, "add"}, std::pair{Change::Removed, "erase"},
                           std::pair{Change::Moved, "move"}, std::pair{Change::Edited, "edit"}};

/// An erased block goes by the name that it last had, which another may have taken since.
std::string nameOf(const Cursor &cursor, BlockId block) {
  if (cursor.state().has(block))
    return cursor.names().block(block);
  return (cursor.changes().renumbered > 0 ? "the former " : "") + cursor.namesBefore().block(block);
}

std::vector<std::string> changedBlocks(const Cursor &cursor, Change wanted) {
  std::vector<std::string> names;
  for (const auto &[block, change] : cursor.changes().blocks)
    if (change == wanted)
      names.push_back(nameOf(cursor, block));
  return names;
}

/// Names instructions of a few opcodes, and counts those of more.
std::string some(const std::vector<std::string> &opcodes) {
  std::vector<std::string> groups;
  for (auto at = opcodes.begin(); at != opcodes.end() && groups.size() <= 2; ++at)
    if (std::find(opcodes.begin(), at, *at) == at) {
      const auto count = std::count(at, opcodes.end(), *at);
      groups.push_back(count == 1 ? *at : format("{} ×{}", *at, count));
    }
  return groups.size() <= 2 ? listed(groups) : counted(opcodes.size(), "instruction");
}

std::vector<std::string> instructionClauses(const Cursor &cursor,
                                            std::string_view verbEnding = "s") {
  std::vector<std::string> clauses;
  for (const auto &[change, verb] : Verbs)
    if (const auto opcodes = changedOpcodes(cursor, change); !opcodes.empty())
      clauses.push_back(format("{}{} {}", verb, verbEnding, some(opcodes)));
  return clauses;
}

/// What changed that shows in no instruction.
std::vector<std::string> headerClauses(const Cursor &cursor) {
  const replay::Changes &changes = cursor.changes();
  std::vector<std::string> clauses;
  if (const auto moved = changedBlocks(cursor, Change::Moved); !moved.empty())
    clauses.push_back(format("moves {} in the layout", counted(moved.size(), "block")));
  if (changes.renumbered > 0)
    clauses.push_back("renumbers " + counted(changes.renumbered, "block"));
  if (changes.liveInsChanged)
    clauses.emplace_back("updates live-ins");
  if (changes.probabilitiesChanged)
    clauses.emplace_back("updates branch probabilities");
  if (cursor.before().facts.ssa && !cursor.state().facts.ssa)
    clauses.emplace_back("leaves SSA form");
  return clauses;
}

std::string sizeOf(const replay::State &state) {
  std::size_t instructions = 0;
  for (const BlockId block : state.layout(state.level))
    instructions += state[block].code.size();
  return format("{} in {}", counted(instructions, "instruction"),
                counted(state.layout(state.level).size(), "block"));
}

std::string withProbability(const Cursor &cursor, BlockId from, BlockId to) {
  std::string name = nameOf(cursor, to);
  for (const trace::Successor &successor : cursor.state()[from].header->successors)
    if (successor.block == to && successor.probability)
      return format("{} ({})", name, replay::percentage(*successor.probability));
  return name;
}

/// A second sentence for the instructions that follow an edge.
std::string alsoEdits(const Cursor &cursor) {
  const auto opcodes = changedOpcodes(cursor, Change::Edited);
  return opcodes.empty() ? "" : format(" LLVM also edits {}.", some(opcodes));
}

Narration narrateIdlePass(const Cursor &cursor, const std::string &name) {
  const replay::Timeline &timeline = cursor.timeline();
  const trace::PassInfo &pass = cursor.pass();
  if (cursor.index() == timeline.last() &&
      timeline.trace().functions()[timeline.function().id.index()].finished)
    return {"End of the run",
            format("{} is the last pass, and changes nothing. The final code is {}.", name,
                   sizeOf(cursor.state()))};
  if (pass.analysis)
    return {name, name + " is an analysis, and leaves this function as it was."};
  const auto again =
      std::ranges::find_if(timeline.trace().passes(), [&](const trace::PassInfo &other) {
        return other.name == pass.name && other.instance == pass.instance + 1;
      });
  return {name, format("{} leaves this function as it was.{}", name,
                       again != timeline.trace().passes().end()
                           ? format(" It runs again as {}.", again->spelling())
                           : "")};
}

} // namespace

std::vector<std::string> changedOpcodes(const Cursor &cursor, Change wanted) {
  std::vector<std::string> opcodes;
  for (const auto &[id, change] : cursor.changes().instructions)
    if (change == wanted)
      opcodes.push_back(cursor.state()[id].opcode);
  return opcodes;
}

Narration narrate(const Cursor &cursor, const event::Input &) {
  return {"Input", format("{} enters the back end as {}: {}.", cursor.timeline().info().demangled,
                          cursor.state().level == trace::Level::Ir ? "IR" : "machine code",
                          sizeOf(cursor.state()))};
}

Narration narrate(const Cursor &cursor, const event::Pass &pass) {
  const std::string name =
      cursor.pass().spelling() + (pass.loop ? " at " + cursor.namesBefore().block(pass.loop) : "");
  if (cursor.timeline().isIdle(cursor.index()))
    return narrateIdlePass(cursor, name);
  if (cursor.before().level != cursor.state().level)
    return {name, format("{} turns the IR into machine code: {}.", name, sizeOf(cursor.state()))};

  std::vector<std::string> clauses = instructionClauses(cursor);
  std::ranges::move(headerClauses(cursor), std::back_inserter(clauses));
  const replay::Changes &changes = cursor.changes();
  std::vector<std::string> shape;
  if (const auto added = changedBlocks(cursor, Change::Added); !added.empty())
    shape.push_back("creates " + listed(added));
  if (const auto removed = changedBlocks(cursor, Change::Removed); !removed.empty())
    shape.push_back("erases " + listed(removed));
  if (shape.empty() && changes.addedEdges.size() + changes.removedEdges.size() > 0)
    shape.push_back("changes " +
                    counted(changes.addedEdges.size() + changes.removedEdges.size(), "edge"));
  if (clauses.empty() && shape.empty())
    return {name, format("{} ends with the same instructions and edges that it began with.", name)};

  std::string summary = clauses.empty() ? "" : format("{} {}.", name, sequence(clauses));
  if (!shape.empty())
    summary += format("{} {} ({} → {} blocks).", clauses.empty() ? name : " It", sequence(shape),
                      cursor.before().layout(cursor.state().level).size(),
                      cursor.state().layout(cursor.state().level).size());
  return {name, summary};
}

Narration narrate(const Cursor &cursor, const event::Crash &crash) {
  const std::string place = cursor.step().pass ? " in " + cursor.pass().spelling() : "";
  return {"LLVM stops" + place, format("LLVM stops{}: {}", place, crash.message)};
}

Narration narrate(const Cursor &cursor, const event::CodeEdit &) {
  std::vector<std::string> clauses = instructionClauses(cursor);
  if (clauses.empty()) {
    clauses = headerClauses(cursor);
    const std::string what =
        capitalized(clauses.empty() ? "updates attributes" : sequence(clauses));
    return {what, what + ". No instruction's text changes."};
  }
  const std::string what = capitalized(sequence(instructionClauses(cursor, "")));
  const auto moved = std::ranges::find(cursor.changes().instructions, Change::Moved,
                                       [](const auto &entry) { return entry.second; });
  if (cursor.changes().instructions.size() == 1 && moved != cursor.changes().instructions.end()) {
    const BlockId from = cursor.before().blockOf(moved->first);
    const BlockId to = cursor.state().blockOf(moved->first);
    if (from != to)
      return {what, format("LLVM {} from {} to {}.", clauses.front(), nameOf(cursor, from),
                           nameOf(cursor, to))};
  }
  return {what, format("In {}, LLVM {}.", listed(changedBlocks(cursor, Change::Edited)),
                       sequence(clauses))};
}

Narration narrate(const Cursor &cursor, const event::BlockCreate &create) {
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

Narration narrate(const Cursor &cursor, const event::BlockSplit &split) {
  const std::string from = nameOf(cursor, split.from);
  const std::string to = nameOf(cursor, split.to);
  return {format("Split {} off {}", to, from),
          format("Splits {}, moving {} into {}.", from, some(changedOpcodes(cursor, Change::Moved)),
                 to)};
}

Narration narrate(const Cursor &cursor, const event::BlockMerge &merge) {
  const std::string from = cursor.namesBefore().block(merge.from);
  const std::string to = cursor.namesBefore().block(merge.to);
  return {format("Merge {} into {}", from, to),
          format("Merges {} into {}, moving {} there.", from, to,
                 some(changedOpcodes(cursor, Change::Moved)))};
}

Narration narrate(const Cursor &cursor, const event::BlockMove &) {
  const std::vector<std::string> moved = changedBlocks(cursor, Change::Moved);
  if (moved.empty())
    return {"Change the layout", "A block enters or leaves the function's order of blocks."};
  return {"Move " + listed(moved, 2), format("Moves {} in the order of blocks.", listed(moved))};
}

Narration narrate(const Cursor &cursor, const event::BlockErase &erase) {
  const std::string name = nameOf(cursor, erase.block);
  const auto opcodes = changedOpcodes(cursor, Change::Removed);
  return {"Erase " + name,
          format("Erases {}, {}.", name,
                 opcodes.empty() ? "which is empty" : "and with it " + some(opcodes))};
}

Narration narrate(const Cursor &cursor, const event::EdgeAdd &edge) {
  const std::string from = nameOf(cursor, edge.from);
  return {format("Add {} → {}", from, nameOf(cursor, edge.to)),
          format("{} gains the successor {}.{}", from, withProbability(cursor, edge.from, edge.to),
                 alsoEdits(cursor))};
}

Narration narrate(const Cursor &cursor, const event::EdgeRemove &edge) {
  const std::string from = nameOf(cursor, edge.from);
  const std::string to = nameOf(cursor, edge.to);
  return {format("Remove {} → {}", from, to),
          format("{} loses the successor {}.{}", from, to, alsoEdits(cursor))};
}

Narration narrate(const Cursor &cursor, const event::EdgeTransfer &transfer) {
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

Narration narrate(const Cursor &, const event::DebugHistory &history) {
  return {"Variable history",
          format("LLVM works out where {} can be found in the final code, for the debug info.",
                 counted(history.variables.size(), "variable"))};
}

} // namespace cglens::analysis
