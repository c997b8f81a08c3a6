#include "engine/analysis/variables/register_reuse.h"

#include "engine/analysis/variables/range_words.h"

#include <fmt/format.h>
#include <ranges>

namespace cglens::analysis {

using fmt::format;
using replay::StepIndex;
using trace::InstructionId;

RegisterReuse::RegisterReuse(const replay::Timeline &timeline)
    : timeline_(timeline), ledger_(timeline.derived<replay::Ledger>()) {
  for (StepIndex index = 0; index < timeline.size() && allocated_ == SIZE_MAX; ++index) {
    const trace::Step &step = timeline[index];
    if (const auto *assign = step.as<trace::event::RegAssign>())
      allocator_ = assignments_[assign->reg] = index;
    if (step.code && step.code->facts && step.code->facts->subtarget) {
      subtarget_ = &timeline.trace().subtargets()[step.code->facts->subtarget.index()];
      if (step.code->facts->allocated)
        allocated_ = timeline.outermost(index);
    }
  }
  allocator_ = !assignments_.empty()    ? timeline.outermost(allocator_)
               : allocated_ != SIZE_MAX ? allocated_
                                        : 0;
}

bool RegisterReuse::writes(const trace::Instruction &instruction, Value reg) const {
  return std::ranges::any_of(instruction.operands, [&](const trace::Operand &operand) {
    return overwrites(operand, reg, timeline_.function(), subtarget_);
  });
}

InstructionId RegisterReuse::originalOf(InstructionId id, Value reg) const {
  const replay::Ledger::InstructionLife &life = ledger_[id];
  if (life.created() <= allocated_)
    return id;
  if (const InstructionId from = life.last().clonedFrom; from && from < id)
    return originalOf(from, reg);
  for (const InstructionId gone : ledger_.erasedByPassOf(life.created()))
    if (const trace::Instruction &former = ledger_[gone].last();
        gone < id && ledger_[gone].lastBlock == life.firstBlock &&
        former.location == life.versions.front().instruction->location && writes(former, reg))
      return originalOf(gone, reg);
  return id;
}

std::optional<StepIndex> RegisterReuse::assignmentOf(InstructionId id, Value reg) const {
  for (const replay::Ledger::Version &version : ledger_[id].versions | std::views::reverse)
    for (const trace::Operand &operand : version.instruction->operands)
      if (operand.kind == trace::OperandKind::VirtualRegister && operand.is(trace::Operand::Def))
        if (const auto found = assignments_.find(static_cast<std::uint32_t>(operand.value));
            found != assignments_.end() &&
            overlap({Value::Kind::Physical,
                     timeline_[found->second].as<trace::event::RegAssign>()->physical},
                    reg, subtarget_))
          return found->second;
  return std::nullopt;
}

Loss RegisterReuse::causeOf(InstructionId clobber, std::optional<Value> reg,
                            InstructionId definition) const {
  const std::string by = mention(ledger_[clobber].last());
  if (!reg)
    return {allocator_, How::RegisterReused,
            format("Its stack slot is reused: {} overwrites it.", by), clobber};
  const replay::State none;
  const std::string name = nameOf(*reg, none, replay::Names(none, subtarget_));
  const InstructionId original = originalOf(clobber, *reg);
  const auto &versions = ledger_[original].versions;
  const auto first = std::ranges::find_if(
      versions, [&](const auto &one) { return writes(*one.instruction, *reg); });
  Loss loss{allocator_, How::RegisterReused,
            format("Its register is reused: {} overwrites {}, and no copy is kept.", by, name),
            clobber};

  if (first != versions.end() && (first->step > allocated_ || first->step == 0)) {
    loss.step = first->step;
  } else if (const auto assigned = assignmentOf(original, *reg)) {
    loss.step = *assigned;
    loss.summary = format("Its register is reused: %{} gets {} as well, so {} overwrites it.",
                          timeline_[*assigned].as<trace::event::RegAssign>()->reg, name, by);
  } else if (const auto given =
                 definition ? assignmentOf(originalOf(definition, *reg), *reg) : std::nullopt) {
    loss.step = *given;
    loss.summary = format("Its value, %{}, gets {}, which {} overwrites.",
                          timeline_[*given].as<trace::event::RegAssign>()->reg, name, by);
  }
  return loss;
}

} // namespace cglens::analysis
