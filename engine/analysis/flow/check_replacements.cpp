// Where new instructions give their readers what erased ones gave, they read only what those read.
#include "engine/analysis/flow/comparison.h"

namespace cglens::analysis::flow {
namespace {

/// The values that come into a group of instructions from outside it. The group is `first`, and
/// whatever leads to that and is in one graph only.
std::vector<ValueId> inputsOf(const ValueGraph &graph, std::uint32_t first, const ValueGraph &other,
                              bool withInner) {
  constexpr std::size_t Largest = 32;
  std::vector<ValueId> inputs;
  std::vector<std::uint32_t> group{first};
  for (std::size_t next = 0; next < group.size(); ++next)
    for (const Read &read : graph.readsOf(group[next])) {
      if (graph.isReserved(graph.sourcesOf(read).front()) ||
          (read.operand != SlotOperand
               ? graph.instruction(group[next]).operands[read.operand].is(trace::Operand::Undef)
               : !hasFrameIndex(graph.instruction(group[next]))))
        continue;
      for (const ValueId value : graph.valuesOf(read).first(withInner ? read.lanes : 1)) {
        const Node &node = graph[graph.root(value)];
        const bool isInner = node.kind == Node::Kind::Result && group.size() < Largest &&
                             other.find(graph.instruction(node.at).id) == None;
        if (isInner && std::ranges::count(group, node.at) == 0)
          group.push_back(node.at);
        if ((!isInner || withInner) && !graph.isGarbage(graph.root(value)) &&
            node.kind != Node::Kind::Padding && node.kind != Node::Kind::Leftover)
          inputs.push_back(value);
      }
    }
  return inputs;
}

} // namespace

void checkReplacements(Comparison &at) {
  const Correspondence &code = at.code;
  std::unordered_set<trace::InstructionId> told;
  for (const Change &change : at.found)
    told.insert(change.instruction);
  // Comparing may come upon more, and those are among the inputs here.
  for (const auto &[item, value] : std::map(at.sameness.replacements())) {
    const std::uint32_t gone = code.goneFrom(value, item);
    if (told.contains(code.after.instruction(item).id) || at.trusted.contains(item))
      continue;
    ++at.checked;
    const Likeness likeness = gone != None ? code.likeness(gone, item) : Likeness::Unlike;
    if (likeness == Likeness::Same)
      if (const std::optional<ReadMismatch> mismatch = at.sameness.compareReads(gone, item)) {
        Change &change = at.report(item, gone, *mismatch);
        change.verdict = at.unless(Licence::Rearranges);
        continue;
      }
    const std::vector<ValueId> were =
        gone != None ? inputsOf(code.before, gone, code.after, true) : std::vector<ValueId>();
    at.reportRewriting(
        Change::Kind::Replaced, item, gone,
        std::ranges::all_of(inputsOf(code.after, item, code.before, false), [&](ValueId now) {
          return std::ranges::any_of(were,
                                     [&](ValueId was) { return !at.sameness.compare(was, now); });
        }));
  }
}

} // namespace cglens::analysis::flow
