// What the if-converters ask the target before they put blocks under a predicate.
#include "engine/record/probes/pass_hook.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"

#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {
namespace {

using Block = llvm::MachineBasicBlock;
using Target = llvm::TargetInstrInfo;
using llvm::BranchProbability;
using trace::event::MotionPredicate;

constexpr bool (Target::*ProfitOfOneArm)(Block &, unsigned, unsigned,
                                         BranchProbability) const = &Target::isProfitableToIfCvt;
constexpr bool (Target::*ProfitOfTwoArms)(Block &, unsigned, unsigned, Block &, unsigned, unsigned,
                                          BranchProbability) const = &Target::isProfitableToIfCvt;

struct Questions {
  bool underWay = false;              ///< A target may answer one by putting the other to itself.
  std::vector<MotionPredicate> asked; ///< The pass puts them all again after each round.
};

/// No target gives its threshold away, so it is found by asking about ever longer arms.
std::optional<std::uint32_t> thresholdOf(llvm::function_ref<bool(unsigned)> accepts) {
  constexpr unsigned Longest = 256;
  unsigned cycles = 1;
  while (cycles <= Longest && accepts(cycles))
    ++cycles;
  return cycles > 1 && cycles <= Longest ? std::optional(cycles - 1) : std::nullopt;
}

struct GivenArm {
  const Block *block;
  unsigned cycles;
  unsigned extra;
};

/// `ask` puts the question with so many cycles in the first arm.
bool weigh(std::initializer_list<GivenArm> arms, BranchProbability probability,
           llvm::function_ref<bool(unsigned)> ask) {
  const unsigned cycles = arms.begin()->cycles;
  FunctionRecording *recording = Recording::editing(arms.begin()->block->getParent());
  if (recording == nullptr || recording->state<Questions>().underWay)
    return ask(cycles);
  auto &questions = recording->state<Questions>();
  const llvm::SaveAndRestore scope(questions.underWay, true);
  MotionPredicate step{.probability = probability.getNumerator(),
                       .accepted = ask(cycles),
                       .threshold = thresholdOf(ask)};
  if (step.threshold && step.accepted != (cycles <= *step.threshold))
    step.threshold.reset();
  recording->look();
  for (const GivenArm &arm : arms)
    step.arms.push_back({recording->knownIdOf(arm.block), arm.cycles, arm.extra});
  if (llvm::all_of(step.arms, [](const auto &arm) { return static_cast<bool>(arm.block); }) &&
      !llvm::is_contained(questions.asked, step))
    recording->interject({questions.asked.emplace_back(step)});
  return step.accepted;
}

CGLENS_VIRTUAL_PROBE(weighOneArm, Motion, ProfitOfOneArm, bool, const Target *target, Block *block,
                     unsigned cycles, unsigned extra, BranchProbability probability) {
  return weigh({{block, cycles, extra}}, probability, [&](unsigned length) {
    return weighOneArm(target, block, length, extra, probability);
  });
}

CGLENS_VIRTUAL_PROBE(weighTwoArms, Motion, ProfitOfTwoArms, bool, const Target *target,
                     Block *first, unsigned cycles, unsigned extra, Block *second,
                     unsigned otherCycles, unsigned otherExtra, BranchProbability probability) {
  return weigh({{first, cycles, extra}, {second, otherCycles, otherExtra}}, probability,
               [&](unsigned length) {
                 return weighTwoArms(target, first, length, extra, second, otherCycles, otherExtra,
                                     probability);
               });
}

void watchPredication(FunctionRecording &recording) {
  const Target &target = *recording.machine().function().getSubtarget().getInstrInfo();
  weighOneArm.attach(target);
  weighTwoArms.attach(target);
}

const PassHook BeforeConverter("if-converter", watchPredication);
const PassHook BeforePredicator("early-if-predicator", watchPredication);

} // namespace
} // namespace cglens::record
