// Two accesses keep their order if both are volatile, or if one stores where the other goes.
#include "engine/analysis/flow/comparison.h"

namespace cglens::analysis::flow {
namespace {

using trace::Access;
using trace::Instruction;

enum class Overlap : std::uint8_t { No, Perhaps, Yes };

Overlap overlapOf(std::int64_t one, std::uint32_t size, std::int64_t other,
                  std::uint32_t otherSize) {
  if (size == 0 || otherSize == 0)
    return Overlap::Perhaps;
  const std::uint64_t apart = static_cast<std::uint64_t>(std::max(one, other)) -
                              static_cast<std::uint64_t>(std::min(one, other));
  return apart < (one < other ? size : otherSize) ? Overlap::Yes : Overlap::No;
}

Overlap overlapOf(const Access &one, const Access &other, const Locations &locations) {
  if ((!one.is(Access::Store) && !other.is(Access::Store)) || one.is(Access::Invariant) ||
      other.is(Access::Invariant))
    return Overlap::No;
  if (one.slot ? one.slot == other.slot : one.pointer != 0 && one.pointer == other.pointer)
    return overlapOf(one.offset, one.size, other.offset, other.size);
  const auto isSpill = [&](const Access &access) {
    return access.slot && locations.ofSlot(*access.slot).count > 0;
  };
  return isSpill(one) || isSpill(other) || (one.slot && other.slot) ||
                 (one.object != 0 && other.object != 0 && one.object != other.object)
             ? Overlap::No
             : Overlap::Perhaps;
}

Overlap overlapOf(const ValueGraph &graph, std::uint32_t one, std::uint32_t other) {
  const Instruction &first = graph.instruction(one);
  const Instruction &second = graph.instruction(other);
  if (!first.is(Instruction::MayStore) && !second.is(Instruction::MayStore))
    return Overlap::No;
  // The address comes first: a memory operand may be that of a larger access which was split.
  if (const auto &here = first.behaviour.address, &there = second.behaviour.address;
      here && there) {
    const Read *base = graph.findRead(one, here->base);
    const Read *otherBase = graph.findRead(other, there->base);
    const trace::Operand &object = first.operands[here->base];
    if (base != nullptr && otherBase != nullptr ? graph.root(graph.valuesOf(*base).front()) ==
                                                      graph.root(graph.valuesOf(*otherBase).front())
                                                : object.kind == trace::OperandKind::FrameIndex &&
                                                      object == second.operands[there->base])
      if (overlapOf(here->offset, here->size, there->offset, there->size) == Overlap::No)
        return Overlap::No;
  }
  if (first.behaviour.accesses.empty() || second.behaviour.accesses.empty())
    return Overlap::Perhaps;
  Overlap most = Overlap::No;
  for (const Access &access : first.behaviour.accesses)
    for (const Access &another : second.behaviour.accesses)
      most = std::max(most, overlapOf(access, another, graph.locations()));
  // Of merged instructions, each memory operand holds only on some paths.
  return first.behaviour.accesses.size() > 2 || second.behaviour.accesses.size() > 2
             ? std::min(most, Overlap::Perhaps)
             : most;
}

bool isOrdered(const Instruction &instruction) {
  return instruction.is(Instruction::Call) ||
         std::ranges::any_of(instruction.behaviour.accesses,
                             [](const Access &one) { return one.is(Access::Volatile); });
}

bool reachesMemory(const ValueGraph &graph, std::uint32_t item) {
  const Instruction &instruction = graph.instruction(item);
  return !graph.items()[item].carries && !instruction.is(Instruction::Meta) &&
         (instruction.is(Instruction::Call) || instruction.is(Instruction::MayStore) ||
          loadsMutable(instruction));
}

/// On every path to the second, the first comes before it.
bool precedes(const ValueGraph &graph, std::uint32_t first, std::uint32_t second) {
  return first < second &&
         graph.blocks().dominates(graph.items()[first].block, graph.items()[second].block);
}

void judgeSwap(Comparison &at, std::uint32_t first, std::uint32_t second, bool scheduled) {
  const ValueGraph &after = at.code.after;
  const Instruction &one = after.instruction(first);
  const Instruction &other = after.instruction(second);
  const auto isPrivate = [](const Instruction &access) {
    return !access.behaviour.accesses.empty() &&
           std::ranges::all_of(access.behaviour.accesses,
                               [](const Access &part) { return part.slot.has_value(); });
  };
  const bool calls = one.is(Instruction::Call) || other.is(Instruction::Call);
  const Overlap overlap = isOrdered(one) && isOrdered(other)   ? Overlap::Yes
                          : !calls                             ? overlapOf(after, first, second)
                          : isPrivate(one) || isPrivate(other) ? Overlap::No
                                                               : Overlap::Perhaps;
  // A scheduler has asked LLVM's alias analysis, and `check` holds it to the answer.
  if (overlap == Overlap::Yes || (overlap == Overlap::Perhaps && !scheduled))
    at.report(Change::Kind::Order, overlap == Overlap::Yes ? Verdict::Wrong : Verdict::Unproven,
              first, at.code.formerOf(first))
        .other = other.id;
}

} // namespace

void checkMemoryOrder(Comparison &at) {
  const Correspondence &code = at.code;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> accesses; // After, and before.
  for (std::uint32_t item = 0; item < code.after.items().size(); ++item)
    if (reachesMemory(code.after, item) && code.formerOf(item) != None &&
        code.likeness(code.formerOf(item), item) == Likeness::Same)
      accesses.emplace_back(item, code.formerOf(item));
  const bool scheduled = std::ranges::any_of(
      at.steps, [](const trace::Step &step) { return static_cast<bool>(step.schedule); });
  const auto blocksOf = [&](std::size_t index) {
    return std::pair(code.after.blocks()[code.after.items()[accesses[index].first].block].id,
                     code.before.blocks()[code.before.items()[accesses[index].second].block].id);
  };
  std::set<std::uint32_t> reported;
  const auto compare = [&](std::size_t one, std::size_t other) {
    const auto [first, second] = std::minmax(accesses[one], accesses[other]);
    const std::size_t count = at.found.size();
    if (!reported.contains(first.first) && !reported.contains(second.first) &&
        precedes(code.after, first.first, second.first) &&
        precedes(code.before, second.second, first.second))
      judgeSwap(at, first.first, second.first, scheduled);
    if (at.found.size() > count && at.found.back().verdict == Verdict::Wrong)
      reported.insert({first.first, second.first});
  };
  std::uint32_t latest = 0; // Before, of those in this block so far.
  for (std::size_t index = 0, start = 0; index < accesses.size(); ++index) {
    const auto [block, formerBlock] = blocksOf(index);
    if (block != blocksOf(start).first)
      std::tie(start, latest) = std::pair(index, 0);
    if (block != formerBlock && !code.isReshaped()) {
      for (std::size_t other = 0; other < accesses.size(); ++other)
        if (other > index || blocksOf(other).first == blocksOf(other).second)
          compare(index, other);
      continue;
    }
    for (std::size_t other = start; other < index && latest > accesses[index].second; ++other)
      if (blocksOf(other).second == formerBlock)
        compare(index, other);
    latest = std::max(latest, accesses[index].second);
  }
}

} // namespace cglens::analysis::flow
