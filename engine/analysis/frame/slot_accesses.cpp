#include "engine/analysis/frame/slot_accesses.h"

#include "engine/analysis/why/parentage.h"
#include "engine/replay/ledger.h"

#include <charconv>
#include <ranges>

namespace cglens::analysis {
namespace {

using trace::Instruction;
using trace::Operand;
using Numbers = std::vector<std::int32_t>;

Numbers indicesIn(const Instruction &instruction) {
  Numbers all;
  for (const Operand &operand : instruction.operands)
    if (operand.kind == trace::OperandKind::FrameIndex)
      all.push_back(static_cast<std::int32_t>(operand.value));
  return all;
}

/// Those of its latest version before the step `end` that has any, or else of the one that it
/// was cloned from or has replaced.
Numbers lastNamedBy(trace::InstructionId id, const replay::Timeline &timeline,
                    replay::StepIndex end) {
  const replay::Ledger &ledger = timeline.derived<replay::Ledger>();
  for (const auto &[step, version] : ledger[id].versions | std::views::reverse)
    if (Numbers all = step < end ? indicesIn(*version) : Numbers(); !all.empty())
      return all;
  const trace::InstructionId original =
      timeline[ledger[id].created()].as<trace::event::FrameReplace>() != nullptr
          ? parentOf(timeline, id).id
          : ledger[id].versions.front().instruction->clonedFrom;
  return original && original < id ? lastNamedBy(original, timeline, ledger[id].created())
                                   : Numbers();
}

/// As in ":: (load (s64) from %stack.3)".
void addMemoryOperands(Numbers &all, std::string_view text) {
  constexpr std::string_view Lead = " %stack.";
  for (std::size_t at = text.find(" :: "); (at = text.find(Lead, at)) != std::string_view::npos;) {
    at += Lead.size();
    if (std::int32_t number = 0;
        std::from_chars(text.data() + at, text.data() + text.size(), number).ec == std::errc())
      all.push_back(number);
  }
}

void addSavedRegisters(Numbers &all, const Instruction &instruction, const FrameState &frame,
                       const trace::Subtarget &subtarget) {
  const bool saves =
      instruction.is(Instruction::FrameSetup) && instruction.is(Instruction::MayStore);
  if (!saves &&
      !(instruction.is(Instruction::FrameDestroy) && instruction.is(Instruction::MayLoad)))
    return;
  for (const Operand &operand : instruction.operands)
    for (const SlotState &slot : frame.slots)
      if (operand.kind == trace::OperandKind::PhysicalRegister && operand.value != 0 &&
          operand.value == slot.object.saved && operand.is(Operand::Def) != saves &&
          slot.object.saved != subtarget.stackPointer)
        all.push_back(slot.object.number);
}

} // namespace

std::vector<std::int32_t> slotsOf(trace::InstructionId id, const replay::Timeline &timeline,
                                  const replay::State &state, const FrameState &frame) {
  const Instruction &instruction = state[id];
  const trace::Subtarget *subtarget = timeline.subtarget(state);
  if (instruction.is(Instruction::Debug) || subtarget == nullptr)
    return {};
  Numbers all = indicesIn(instruction);
  if (all.empty() && frame.facts.size) {
    all = lastNamedBy(id, timeline, state.applied);
    addMemoryOperands(all, instruction.text);
  }
  if (all.empty())
    addSavedRegisters(all, instruction, frame, *subtarget);
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

SlotAccesses accessesOf(const replay::Timeline &timeline, const replay::State &state,
                        const FrameState &frame) {
  SlotAccesses all;
  for (const trace::BlockId block : state.layout(trace::Level::Machine))
    for (const trace::InstructionId id : state[block].code)
      for (const std::int32_t number : slotsOf(id, timeline, state, frame))
        all[number].push_back(id);
  return all;
}

} // namespace cglens::analysis
