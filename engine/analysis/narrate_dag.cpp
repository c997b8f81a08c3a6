#include "engine/analysis/narrate_dag.h"

#include "engine/analysis/code_words.h"
#include "engine/analysis/wording.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Change;

std::size_t liveNodes(const replay::DagState &dag) {
  return static_cast<std::size_t>(std::ranges::count(dag.nodes, false, &replay::NodeState::erased));
}

/// "t7 add", or what a constant or register spells.
std::string label(const Cursor &cursor, const trace::Node &node) {
  return node.passive && !node.detail.empty() ? node.opcode + " " + node.detail
                                              : cursor.names().node(node.id) + " " + node.opcode;
}

std::vector<std::string> opcodesOf(const Cursor &cursor, const std::vector<trace::NodeId> &nodes) {
  std::vector<std::string> opcodes;
  opcodes.reserve(nodes.size());
  for (const trace::NodeId id : nodes)
    opcodes.push_back(cursor.state().dag.find(id)->opcode);
  return opcodes;
}

} // namespace

Narration narrate(const Cursor &cursor, const event::DagPhase &phase) {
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

Narration narrate(const Cursor &cursor, const event::DagRewrite &rewrite) {
  const trace::Node *former = cursor.before().dag.find(rewrite.replaced);
  const trace::Node &replaced =
      former != nullptr ? *former : *cursor.state().dag.find(rewrite.replaced);
  const trace::Node *replacement = cursor.state().dag.find(rewrite.replacement);
  if (replacement == nullptr)
    return {"Remove " + replaced.opcode, format("{} is folded away.", label(cursor, replaced))};
  const std::string title = format("{} → {}", replaced.opcode, replacement->opcode);
  if (replacement->selected && !replaced.selected)
    return {title, format("{} is selected as {}.", label(cursor, replaced), replacement->opcode)};
  if (rewrite.replacement == rewrite.replaced)
    return {"Update " + replaced.opcode,
            format("{} is updated in place.", label(cursor, replaced))};
  return {title, format("What used {} now uses {}.", label(cursor, replaced),
                        label(cursor, *replacement))};
}

Narration narrate(const Cursor &cursor, const event::SchedCluster &cluster) {
  std::vector<std::string> offsets;
  offsets.reserve(cluster.offsets.size());
  for (const std::int64_t offset : cluster.offsets)
    offsets.push_back(std::to_string(offset));
  const trace::Node *base = cursor.state().dag.find(cluster.base.node);
  return {"Cluster " + counted(cluster.nodes.size(), "load"),
          format("{} at offsets {} from {} are glued together, to be issued back to back.",
                 counted(cluster.nodes.size(), "load"), listed(offsets, 8),
                 base != nullptr ? label(cursor, *base) : "one base")};
}

Narration narrate(const Cursor &cursor, const event::SchedPassive &) {
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(cursor.state().dag.nodes, [](const replay::NodeState &node) {
        return !node.erased && node.version->passive;
      }));
  return {"Leave out " + counted(count, "passive node"),
          format("Constants, registers, addresses and the entry token need no instruction, so {} "
                 "{} no unit.",
                 counted(count, "node"), count == 1 ? "gets" : "get")};
}

Narration narrate(const Cursor &cursor, const event::SchedGlue &glue) {
  return {
      format("Fold {} into {}", counted(glue.nodes.size(), "node"), replay::unitName(glue.unit)),
      format("Glue lets nothing come between {}, so they become the one unit {}.",
             listed(opcodesOf(cursor, glue.nodes), 8), replay::unitName(glue.unit))};
}

Narration narrate(const Cursor &cursor, const event::SchedEmit &emit) {
  const trace::Node *node = cursor.state().dag.find(emit.node);
  const std::string what = node != nullptr ? node->opcode : "COPY";
  const std::string subject =
      emit.unit ? format("{} of {}", what, replay::unitName(*emit.unit)) : what;
  const std::vector<std::string> made = changedOpcodes(cursor, Change::Added);
  return {"Emit " + what, made.empty() ? subject + " needs no instruction."
                                       : format("{} is emitted as {}.", subject, listed(made))};
}

Narration narrate(const Cursor &cursor, const event::SchedDebugValue &value) {
  constexpr std::array Places{
      "first, as it is a parameter passed by value", "right after the node that it describes",
      "by source order, before the first instruction that comes later in the source",
      "at the end of the block, before any terminator, as nothing else comes later in the source"};
  std::vector<std::string> names;
  for (const auto &[id, change] : cursor.changes().instructions)
    if (const auto &debug = cursor.state()[id].debugValue; debug && change == Change::Added)
      names.push_back('"' + cursor.timeline().function().variables[debug->variable.index()].name +
                      '"');
  const std::string subject = names.empty() ? "a variable" : listed(names);
  return {"Place " + subject, format("The debug value of {} goes {}.", subject,
                                     Places.at(static_cast<std::size_t>(value.placement)))};
}

} // namespace cglens::analysis
