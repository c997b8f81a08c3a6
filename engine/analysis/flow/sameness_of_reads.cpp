// The half of Sameness that knows which operand of one instruction answers to which of another.
#include "engine/analysis/flow/sameness.h"

namespace cglens::analysis::flow {

using trace::Instruction;
using trace::Operand;
using trace::OperandKind;

bool Sameness::counts(const ValueGraph &graph, std::uint32_t item, const Read &read) const {
  const Instruction &instruction = graph.instruction(item);
  if (read.operand == SlotOperand)
    return hasFrameIndex(instruction);
  const Operand &operand = instruction.operands[read.operand];
  if (!operand.is(Operand::Implicit) || operand.kind != OperandKind::PhysicalRegister)
    return true;
  if (instruction.is(Instruction::Call) || instruction.is(Instruction::Return))
    return operand.value != graph.locations().subtarget()->stackPointer;
  // One that holds an explicit operand is only a note for liveness.
  const std::span<const Location> units = graph.sourcesOf(read);
  return std::ranges::none_of(instruction.operands, [&](const Operand &part) {
    if (part.kind != OperandKind::PhysicalRegister || part.is(Operand::Implicit) ||
        part.value == operand.value)
      return false;
    return std::ranges::find_first_of(units, graph.locations().ofPhysical(part.value)) !=
           units.end();
  });
}

Sameness::Pairs Sameness::pairReads(std::uint32_t former, std::uint32_t item) const {
  const ValueGraph &before = code_.before;
  const ValueGraph &after = code_.after;
  const Instruction &was = before.instruction(former);
  const Instruction &now = after.instruction(item);
  const bool stays = was.id == now.id && before.blocks()[before.items()[former].block].id ==
                                             after.blocks()[after.items()[item].block].id;
  Pairs pairs;
  std::size_t slots = 0;
  for (const Read &read : before.readsOf(former)) {
    const Operand *operand = read.operand != SlotOperand ? &was.operands[read.operand] : nullptr;
    std::size_t skipped = operand == nullptr ? slots++ : 0;
    if (!counts(before, former, read) || (operand != nullptr && operand->is(Operand::Undef)))
      continue;
    const bool byName = operand != nullptr && operand->is(Operand::Implicit) &&
                        operand->kind == OperandKind::PhysicalRegister;
    const std::span<const Read> reads = after.readsOf(item);
    const auto other = std::ranges::find_if(reads, [&](const Read &one) {
      if (!byName || one.operand == SlotOperand)
        return one.operand == read.operand && skipped-- == 0;
      const Operand &named = now.operands[one.operand];
      return named.is(Operand::Implicit) && named.kind == operand->kind &&
             named.value == operand->value;
    });
    if (other == reads.end() || !counts(after, item, *other))
      continue;
    // A frame pointer or a mode is set by passes that are there to do so, and an instruction that
    // names one only implicitly may be moved where it is different.
    if (const Location first = before.sourcesOf(read).front();
        after.isReserved(first) && first == after.sourcesOf(*other).front() &&
        (!rules_.followsReserved || code_.isReshaped() || (byName && !stays)))
      continue;
    pairs.emplace_back(&read, &*other);
  }
  return pairs;
}

std::optional<ReadMismatch> Sameness::compare(const Read &before, const Read &after) {
  // A slot has as many lanes as the widest register that is ever in it.
  const std::size_t lanes = before.operand == SlotOperand || after.operand == SlotOperand
                                ? 1
                                : std::min(before.lanes, after.lanes);
  for (std::size_t lane = 0; lane < lanes; ++lane)
    if (const auto mismatch =
            compare(code_.before.valuesOf(before)[lane], code_.after.valuesOf(after)[lane]))
      return ReadMismatch{&before, &after, *mismatch, lane};
  return std::nullopt;
}

bool Sameness::isPermuted(std::uint32_t former, std::uint32_t item, std::uint32_t allowed) {
  if (allowed == 0)
    return false;
  const auto mayMove = [&](const Read &read) {
    return read.operand < 32 && (allowed >> read.operand & 1U) != 0;
  };
  std::vector<const Read *> free;
  for (const Read &read : code_.after.readsOf(item))
    if (mayMove(read))
      free.push_back(&read);
  for (const auto &[was, now] : pairReads(former, item))
    if (!mayMove(*was) && compare(*was, *now))
      return false;
  bool moved = false;
  // From the end, so that two that read the same count as having changed places.
  for (const Read &was : code_.before.readsOf(former)) {
    if (!mayMove(was))
      continue;
    ++depth_;
    const auto now = std::find_if(free.rbegin(), free.rend(),
                                  [&](const Read *one) { return !compare(was, *one); });
    --depth_;
    if (now == free.rend())
      return false;
    moved |= (*now)->operand != was.operand;
    free.erase(std::prev(now.base()));
  }
  return moved;
}

std::optional<ReadMismatch> Sameness::compareReads(std::uint32_t former, std::uint32_t item) {
  if (code_.likeness(former, item) == Likeness::Unlike)
    return compareAsSets(former, item);
  for (const auto &[was, now] : pairReads(former, item))
    if (const std::optional<ReadMismatch> mismatch = compare(*was, *now))
      return isCommuted(former, item) ? std::nullopt : mismatch;
  return std::nullopt;
}

std::optional<ReadMismatch> Sameness::compareAsSets(std::uint32_t former, std::uint32_t item) {
  const ValueGraph &before = code_.before;
  const ValueGraph &after = code_.after;
  const auto readsOf = [&](const ValueGraph &graph, std::uint32_t of,
                           std::vector<const Read *> &reads) {
    for (const Read &read : graph.readsOf(of))
      if (counts(graph, of, read) &&
          (read.operand == SlotOperand ||
           !graph.instruction(of).operands[read.operand].is(Operand::Undef)))
        reads.push_back(&read);
  };
  std::vector<const Read *> were;
  std::vector<const Read *> are;
  readsOf(before, former, were);
  readsOf(after, item, are);
  if (const Correspondence::Model *model = code_.modelOf(item);
      model != nullptr && model->load != None)
    readsOf(before, model->load, were);
  // What it no longer reads has been folded into it, or was of no account.
  for (const Read *now : are) {
    if (after.isReserved(after.sourcesOf(*now).front()))
      continue;
    ++depth_;
    const auto was =
        std::ranges::find_if(were, [&](const Read *one) { return !compare(*one, *now); });
    --depth_;
    if (was == were.end())
      return ReadMismatch{nullptr, now, {ValueGraph::Undefined, after.valuesOf(*now).front()}};
    compare(**was, *now);
  }
  return std::nullopt;
}

bool Sameness::readsAsAny(std::span<const std::uint32_t> formers, std::uint32_t item) {
  std::map<std::pair<const Read *, std::size_t>, std::vector<ValueId>> allowed;
  std::set<const Read *> free;
  for (const std::uint32_t former : formers) {
    for (const auto &[was, now] : pairReads(former, item))
      for (std::size_t lane = 0; lane < std::min(was->lanes, now->lanes); ++lane)
        allowed[{now, lane}].push_back(code_.before.valuesOf(*was)[lane]);
    for (const Read &was : code_.before.readsOf(former))
      if (was.operand != SlotOperand &&
          code_.before.instruction(former).operands[was.operand].is(Operand::Undef))
        free.insert(code_.after.findRead(item, was.operand));
  }
  return std::ranges::none_of(allowed, [&](const auto &entry) {
    const auto [now, lane] = entry.first;
    return !free.contains(now) && compareOrigins(entry.second, code_.after.valuesOf(*now)[lane]);
  });
}

} // namespace cglens::analysis::flow
