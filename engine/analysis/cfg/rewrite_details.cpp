#include "engine/analysis/cfg/rewrite_details.h"

#include "engine/analysis/cfg/moved_edges.h"
#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/registers/liveness.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

using fmt::format;
using replay::Change;
using replay::Cursor;
using trace::BlockId;

constexpr std::size_t MostRows = 8;

std::string contentsOf(const Cursor &cursor, BlockId block) {
  constexpr std::size_t MostOpcodes = 12;
  const replay::BlockState &made = cursor.state()[block];
  std::vector<std::string> opcodes;
  for (const trace::InstructionId id : made.code)
    if (!cursor.state()[id].is(trace::Instruction::Debug))
      opcodes.push_back(cursor.state()[id].opcode);
  std::string text = opcodes.empty() ? "empty" : some(opcodes, MostOpcodes);
  if (std::ranges::count(made.header->successors, block, &trace::Successor::block) > 0)
    text += "; loops on itself";
  if (!made.header->liveIns.empty())
    text += "; live-in " + cursor.names().liveIns(*made.header);
  return text;
}

void addMovedEdges(std::vector<Detail> &rows, const Cursor &cursor) {
  std::map<replay::Edge, std::vector<std::string>> transfers;
  std::vector<std::string> redirects;
  for (const auto &[now, was] : movedEdges(cursor))
    if (now.from != was.from)
      transfers[{was.from, now.from}].push_back(withProbability(cursor, now.from, now.to));
    else
      redirects.push_back(format("{} in place of {}", nameOf(cursor, now), nameOf(cursor, was.to)));
  for (const auto &[owners, successors] : transfers)
    rows.push_back({"Successors", format("{} from {} to {}", listed(successors),
                                         nameOf(cursor, owners.from), nameOf(cursor, owners.to))});
  if (!redirects.empty())
    rows.push_back({"Redirected", listed(redirects)});
}

void addPhis(std::vector<Detail> &rows, const Cursor &cursor) {
  std::vector<std::string> clauses = phiClauses(cursor);
  for (const auto &[id, change] : cursor.changes().instructions)
    if (change == Change::Added && cursor.state()[id].is(trace::Instruction::Phi))
      clauses.push_back(format("{} is new in {}", resultOf(cursor, id),
                               nameOf(cursor, cursor.state().blockOf(id))));
  if (!clauses.empty())
    rows.push_back({"PHIs", listed(clauses)});
}

void addNumbers(std::vector<Detail> &rows, const Cursor &cursor) {
  std::vector<std::string> renumbered;
  if (cursor.changes().renumbered > 0)
    for (const BlockId block : cursor.state().presentBlocks())
      if (cursor.before().has(block) &&
          cursor.before()[block].number != cursor.state()[block].number)
        renumbered.push_back(
            format("{} to {}", cursor.namesBefore().block(block), cursor.names().block(block)));
  if (!renumbered.empty())
    rows.push_back({"Renumbered", listed(renumbered)});
}

} // namespace

std::vector<Detail> rewriteDetails(const Cursor &cursor) {
  std::vector<Detail> rows;
  std::vector<BlockId> made;
  for (const auto &[block, change] : cursor.changes().blocks)
    if (change == Change::Added) {
      made.push_back(block);
      if (rows.size() < MostRows)
        rows.push_back({"New " + nameOf(cursor, block), contentsOf(cursor, block)});
    }
  addMovedEdges(rows, cursor);
  addPhis(rows, cursor);
  addNumbers(rows, cursor);
  for (const auto &[block, reg, doubled] : liveInFaults(cursor.timeline(), cursor.state(), made))
    rows.push_back(
        {"Live-ins",
         format(fmt::runtime(doubled ? "{} lists {} twice"
                                     : "{} omits {}, which is computed to be live there"),
                nameOf(cursor, block), cursor.names().physicalRegister(reg))});
  return rows;
}

} // namespace cglens::analysis
