#include "engine/analysis/why/surviving_copy.h"

#include "engine/analysis/registers/decisions/decision_words.h"
#include "engine/replay/ledger.h"

#include <ranges>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Ledger;
using replay::StepIndex;
using trace::Operand;

struct Side {
  trace::PhysicalRegister physical;
  std::optional<StepIndex> assigned; ///< Absent for one that was physical all along.
  bool whole = true;
};

Side sideOf(const Operand &operand, const replay::Timeline &timeline) {
  if (operand.kind == trace::OperandKind::PhysicalRegister)
    return {trace::PhysicalRegister(operand.value)};
  const std::optional<StepIndex> step =
      timeline.derived<RangeIndex>().assignmentOf(trace::VirtualRegister(operand.value));
  return step ? Side{timeline[*step].as<event::RegAssign>()->physical, step,
                     operand.subRegister == 0}
              : Side();
}

/// Why the side that was assigned last did not take the other's register.
std::string whyApart(const replay::Cursor &cursor, const trace::Decision &decision, const Side &own,
                     const Side &other) {
  const DecisionWords words(cursor, decision);
  const trace::Subtarget &subtarget = *cursor.timeline().subtarget(cursor.state());
  const auto isOther = [&](trace::PhysicalRegister reg) {
    return subtarget.registers[reg].overlaps(subtarget.registers[other.physical]);
  };
  const std::string lead =
      format("The copy stays because %{} gets {}, and its other side is in {}", decision.reg,
             words.nameOf(own.physical), words.nameOf(other.physical));
  const auto tried =
      std::ranges::find_if(decision.candidates, isOther, &trace::Candidate::physical);
  const auto *members = cursor.timeline().derived<RangeIndex>().findClass(decision.registerClass);
  if (!own.whole || !other.whole)
    return lead + ".";
  if (tried != decision.candidates.end() && tried->obstacle != trace::Hindrance::None)
    return format("{}. That is {}.", lead, words.obstacleOf(*tried));
  if (members != nullptr && std::ranges::none_of(members->order, isOther))
    return format("{}, which {} cannot allocate.", lead, decision.registerClass);
  return lead + (std::ranges::count(decision.hints, own.physical) > 0 ? ". It follows another hint."
                 : std::ranges::none_of(decision.hints, isOther) && !decision.candidates.empty() &&
                         decision.occasion == trace::Decision::Occasion::Queue
                     ? ", which was not among its hints."
                     : ".");
}

std::optional<Cause> brokenHintOf(const replay::Timeline &timeline, trace::InstructionId copy) {
  const auto isVirtual = [](const Operand &operand) {
    return operand.kind == trace::OperandKind::VirtualRegister;
  };
  for (const auto &[step, version] :
       timeline.derived<Ledger>()[copy].versions | std::views::reverse) {
    if (!version->is(trace::Instruction::Copy) || version->operands.size() < 2 ||
        std::ranges::none_of(version->operands, isVirtual))
      continue;
    Side own = sideOf(version->operands[0], timeline);
    Side other = sideOf(version->operands[1], timeline);
    if (own.assigned < other.assigned)
      std::swap(own, other);
    const trace::Decision *decision = own.assigned ? decisionOf(timeline[*own.assigned]) : nullptr;
    if (decision == nullptr || other.physical == 0 || own.physical == other.physical)
      break;
    // The cursor borrows the timeline, and does not outlive this call.
    const replay::Cursor cursor({std::shared_ptr<void>(), &timeline}, *own.assigned);
    const trace::Subtarget *subtarget = timeline.subtarget(cursor.state());
    if (subtarget == nullptr || other.physical >= subtarget->registers.size() ||
        subtarget->registers[own.physical].overlaps(subtarget->registers[other.physical]))
      break;
    return Cause{*own.assigned, whyApart(cursor, *decision, own, other), copy, true};
  }
  return std::nullopt;
}

} // namespace

std::string tiedUseOf(const replay::Timeline &timeline, trace::InstructionId copy) {
  const Ledger::Version &made = timeline.derived<Ledger>()[copy].versions.front();
  const trace::Boxed<trace::CodeDelta> &code = timeline[made.step].code;
  if (!code || !made.instruction->is(trace::Instruction::Copy) ||
      made.instruction->operands.empty() ||
      timeline.pass(made.step).name != "twoaddressinstruction")
    return {};
  const Operand &result = made.instruction->operands.front();
  for (const trace::Instruction &user : code->instructions)
    for (const Operand &operand : user.operands)
      if (operand.tiedTo && !operand.is(Operand::Def) && operand.kind == result.kind &&
          operand.value == result.value)
        return format("{} is a two-address instruction: it overwrites an operand, so it is given "
                      "this copy to work on.",
                      user.opcode);
  return {};
}

std::vector<Cause> survivalOf(const replay::Timeline &timeline, trace::InstructionId copy) {
  std::vector<Cause> chain;
  if (const std::optional<StepIndex> kept = timeline.derived<RangeIndex>().keepingOf(copy))
    chain.push_back({*kept, {}, copy});
  if (std::optional<Cause> hint = brokenHintOf(timeline, copy))
    chain.push_back(std::move(*hint));
  return chain;
}

} // namespace cglens::analysis
