#include "engine/analysis/registers/decisions/weight_terms.h"
#include "engine/trace/stable_sort.h"

#include "engine/analysis/registers/range_index.h"

#include <cmath>

namespace cglens::analysis {
namespace {

using trace::Operand;

/// Absent if the instruction does not count.
std::optional<WeightTerm> termOf(const trace::Instruction &instruction,
                                 trace::VirtualRegister reg) {
  const auto isOwn = [&](const Operand &operand) {
    return operand.kind == trace::OperandKind::VirtualRegister && operand.value == reg;
  };
  const std::vector<Operand> &all = instruction.operands;
  if (std::ranges::none_of(all, isOwn) || instruction.is(trace::Instruction::Debug) ||
      instruction.opcode == "IMPLICIT_DEF" ||
      (instruction.is(trace::Instruction::Copy) && all.size() > 1 && isOwn(all[0]) &&
       isOwn(all[1]) && all[0].subRegister == all[1].subRegister))
    return std::nullopt;
  WeightTerm term{instruction.id};
  bool inPart = false;
  bool inFull = false;
  for (const Operand &operand : all)
    if (isOwn(operand) && !operand.is(Operand::Def))
      term.reads |= !operand.is(Operand::Undef);
    else if (isOwn(operand))
      (operand.subRegister != 0 && !operand.is(Operand::Undef) ? inPart : inFull) = true;
  term.reads |= inPart && !inFull; // The rest of the register must be kept.
  term.writes = inPart || inFull;
  return term;
}

} // namespace

WeightTerms weightTermsOf(const trace::Decision &decision, const replay::Timeline &timeline,
                          const replay::State &state, const Overlaps &overlaps) {
  const RangeIndex &index = timeline.derived<RangeIndex>();
  WeightTerms made;
  if (!decision.weighing)
    return made;
  double sum = 0;
  for (const trace::BlockId block : state.layout(trace::Level::Machine))
    for (const trace::InstructionId id : state[block].code)
      if (std::optional<WeightTerm> term = termOf(state[id], decision.reg);
          term && index.weightOf(block) != nullptr) {
        term->frequency = index.weightOf(block)->frequency;
        term->tripled = term->writes && index.weightOf(block)->exitsLoop &&
                        overlaps.isLiveOut(decision.reg, block);
        sum += made.terms.emplace_back(*term).value();
      }
  stableSort(made.terms, std::greater(), &WeightTerm::value);

  const auto multiply = [&](float factor, std::string reason) {
    sum *= factor;
    made.factors.emplace_back(factor, std::move(reason));
  };
  const auto agrees = [&](double with) {
    constexpr double Rounding = 1e-3;
    return std::abs(with - decision.weighing->sum) <= Rounding * decision.weighing->sum;
  };
  if (decision.weighing->rematerialisable)
    multiply(0.5F, "it can be computed again");
  if (const trace::RegisterClass *members = index.findClass(decision.registerClass);
      members != nullptr && members->weightScale != 1)
    multiply(members->weightScale, "the target's factor for its class");
  if (constexpr float Hinted = 1.01F; !agrees(sum) && agrees(sum * Hinted))
    multiply(Hinted, "a copy gives it a hint");
  made.agree = agrees(sum);
  return made;
}

} // namespace cglens::analysis
