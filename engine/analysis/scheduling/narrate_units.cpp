// Words for the steps that make units of a DAG, and instructions of the units.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/narration/wording.h"

namespace cglens::analysis {

namespace event = trace::event;
using fmt::format;
using replay::Change;
using replay::Cursor;

namespace {

std::vector<std::string> opcodesOf(const Cursor &cursor, const std::vector<trace::NodeId> &nodes) {
  std::vector<std::string> opcodes;
  opcodes.reserve(nodes.size());
  for (const trace::NodeId id : nodes)
    opcodes.push_back(cursor.state().dag.find(id)->opcode);
  return opcodes;
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::SchedCluster &cluster) {
  std::vector<std::string> offsets;
  offsets.reserve(cluster.offsets.size());
  for (const std::int64_t offset : cluster.offsets)
    offsets.push_back(std::to_string(offset));
  const trace::Node *base = cursor.state().dag.find(cluster.base.node);
  return {"Cluster " + counted(cluster.nodes.size(), "load"),
          format("{} at offsets {} from {} are glued together, to be issued back to back.",
                 counted(cluster.nodes.size(), "load"), listed(offsets, 8),
                 base != nullptr ? nameOf(cursor, *base) : "one base")};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedPassive &) {
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(cursor.state().dag.nodes, [](const replay::NodeState &node) {
        return !node.erased && node.version->passive;
      }));
  return {"Leave out " + counted(count, "passive node"),
          format("Constants, registers, addresses and the entry token need no instruction, so {} "
                 "{} no unit.",
                 counted(count, "node"), count == 1 ? "gets" : "get")};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedGlue &glue) {
  return {
      format("Fold {} into {}", counted(glue.nodes.size(), "node"), replay::unitName(glue.unit)),
      format("Glue lets nothing come between {}, so they become the one unit {}.",
             listed(opcodesOf(cursor, glue.nodes), 8), replay::unitName(glue.unit))};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedEmit &emit) {
  const trace::Node *node = cursor.state().dag.find(emit.node);
  const std::string what = node != nullptr ? node->opcode : "COPY";
  const std::string subject =
      emit.unit ? format("{} of {}", what, replay::unitName(*emit.unit)) : what;
  const std::vector<std::string> made = changedOpcodes(cursor, Change::Added);
  return {"Emit " + what, made.empty() ? subject + " needs no instruction."
                                       : format("{} is emitted as {}.", subject, listed(made))};
}

template <> Narration narrate(const Cursor &cursor, const event::SchedDebugValue &value) {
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
