// GlobalISel's combiners, legaliser and selector. Each asks whether an instruction is dead before
// it does anything else with it.
#include "engine/record/probes/pass_hook.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"
#include "engine/record/selection/instructions/spans.h"

#include <llvm/CodeGen/GlobalISel/Combiner.h>
#include <llvm/CodeGen/GlobalISel/GenericMachineInstrs.h>
#include <llvm/CodeGen/GlobalISel/InstructionSelector.h>
#include <llvm/CodeGen/GlobalISel/LegalizerHelper.h>
#include <llvm/CodeGen/GlobalISel/LegalizerInfo.h>
#include <llvm/Support/SaveAndRestore.h>

#if LLVM_VERSION_MAJOR >= 22
namespace cglens::record {
namespace {

namespace event = trace::event;
using llvm::MachineInstr;
using trace::Action;

struct GenericPass {
  enum class Kind : std::uint8_t { Other, Combiner, Legalizer, Selector };
  Kind kind = Kind::Other;
};
using Kind = GenericPass::Kind;

Kind kindOfPass() {
  const auto *pass = isOn(Feature::GenericSteps) ? Recording::state<GenericPass>() : nullptr;
  return pass != nullptr ? pass->kind : Kind::Other;
}

/// Null but for a call that one of these passes makes itself.
Spans *betweenInstructions() {
  Spans *spans = kindOfPass() != Kind::Other ? Spans::active() : nullptr;
  return spans != nullptr && !spans->inCall() ? spans : nullptr;
}

template <class Event> Event *openSpan() {
  Spans *spans = kindOfPass() != Kind::Other ? Spans::active() : nullptr;
  return spans != nullptr ? spans->current<Event>() : nullptr;
}

/// In the order of llvm::LegalizeActions.
constexpr std::array Actions{Action::Legal,         Action::NarrowScalar, Action::WidenScalar,
                             Action::FewerElements, Action::MoreElements, Action::Bitcast,
                             Action::Lower,         Action::Libcall,      Action::Custom,
                             Action::Unsupported,   Action::Unsupported,  Action::Unsupported};
static_assert(Actions.size() == llvm::LegalizeActions::UseLegacyRules + 1);

std::string spell(llvm::LLT type) {
  std::string text;
  llvm::raw_string_ostream(text) << type;
  return text;
}

trace::Legalization describe(const MachineInstr &instruction,
                             const llvm::LegalizeActionStep &step) {
  trace::Legalization how{Actions.at(step.Action)};
  const bool changesType = how.action >= Action::NarrowScalar && how.action <= Action::Bitcast;
  for (const auto &[info, operand] :
       llvm::zip(instruction.getDesc().operands(), instruction.operands()))
    if (info.isGenericType() && operand.isReg() &&
        (!changesType || info.getGenericTypeIndex() == step.TypeIdx))
      if (std::string type = spell(instruction.getMF()->getRegInfo().getType(operand.getReg()));
          !llvm::is_contained(how.from, type))
        how.from.push_back(std::move(type));
  if (changesType)
    how.to = {spell(step.NewType)};
  return how;
}

} // namespace

CGLENS_PROBE(isDead, "_ZN4llvm15isTriviallyDeadERKNS_12MachineInstrERKNS_19MachineRegisterInfoE",
             bool, const MachineInstr *instruction, const void *registers) {
  const bool dead = isDead(instruction, registers);
  Spans *spans = betweenInstructions();
  if (spans != nullptr && dead)
    spans->openOn<event::GiselErase>(*instruction);
  else if (spans != nullptr && kindOfPass() == Kind::Legalizer) // What folds artifacts is inline.
    spans->openOn(*instruction, event::GiselCombine{.artifact = true});
  return dead;
}

// The selector erases hints, and copies between registers of one class.
CGLENS_PROBE(bypass, "_ZN4llvm19MachineRegisterInfo14replaceRegWithENS_8RegisterES1_", void,
             llvm::MachineRegisterInfo *registers, llvm::Register from, llvm::Register to) {
  Spans *spans = kindOfPass() == Kind::Selector ? betweenInstructions() : nullptr;
  if (const MachineInstr *def =
          spans != nullptr && from.isVirtual() ? registers->getUniqueVRegDef(from) : nullptr)
    spans->openOn(*def, event::GiselErase{.dead = false});
  bypass(registers, from, to);
}

// Each rule of a combiner begins by asking whether it is enabled. The first is predicate 1.
CGLENS_VIRTUAL_PROBE(isRuleEnabled, GenericSteps, &llvm::Combiner::testSimplePredicate, bool,
                     const llvm::Combiner *combiner, unsigned predicate) {
  if (auto *combine = openSpan<event::GiselCombine>())
    combine->ruleNumber = predicate - 1;
  return isRuleEnabled(combiner, predicate);
}

CGLENS_VIRTUAL_PROBE(combineInstruction, GenericSteps, &llvm::Combiner::tryCombineAll, bool,
                     const llvm::Combiner *combiner, MachineInstr *instruction) {
  Spans *spans = betweenInstructions();
  if (spans == nullptr)
    return combineInstruction(combiner, instruction);
  const llvm::MachineBasicBlock *block = instruction->getParent();
  spans->openOn<event::GiselCombine>(*instruction);
  const llvm::SaveAndRestore call(spans->inCall(), true);
  const bool combined = combineInstruction(combiner, instruction);
  if (combined)
    spans->machine().touch(block);
  spans->close();
  return combined;
}

CGLENS_PROBE(runCombiner, "_ZN4llvm8Combiner20combineMachineInstrsEv", bool,
             llvm::Combiner *combiner) {
  if (auto *pass = Recording::state<GenericPass>()) {
    pass->kind = Kind::Combiner;
    combineInstruction.attach(*combiner);
    isRuleEnabled.attach(*combiner);
  }
  return runCombiner(combiner);
}

CGLENS_PROBE(chooseAction,
             "_ZNK4llvm13LegalizerInfo9getActionERKNS_12MachineInstrERKNS_19MachineRegisterInfoE",
             llvm::LegalizeActionStep, const void *rules, const MachineInstr *instruction,
             const void *registers) {
  const llvm::LegalizeActionStep step = chooseAction(rules, instruction, registers);
  if (auto *open = openSpan<event::GiselLegalize>();
      open != nullptr && open->legalization.action == Action::Unknown)
    open->legalization = describe(*instruction, step);
  return step;
}

CGLENS_PROBE(legalizeInstruction,
             "_ZN4llvm15LegalizerHelper17legalizeInstrStepERNS_12MachineInstrERNS_"
             "20LostDebugLocObserverE",
             llvm::LegalizerHelper::LegalizeResult, void *helper, MachineInstr *instruction,
             void *locations) {
  Spans *spans = betweenInstructions();
  if (spans == nullptr)
    return legalizeInstruction(helper, instruction, locations);
  const llvm::MachineBasicBlock *block = instruction->getParent();
  auto &step = spans->openOn<event::GiselLegalize>(*instruction);
  if (llvm::isa<llvm::GIntrinsic>(instruction)) // It goes straight to the target.
    step.legalization.action = Action::Custom;
  const llvm::SaveAndRestore call(spans->inCall(), true);
  const auto result = legalizeInstruction(helper, instruction, locations);
  step.failed = result == llvm::LegalizerHelper::UnableToLegalize;
  if (step.failed)
    spans->keep();
  if (result != llvm::LegalizerHelper::AlreadyLegal)
    spans->machine().touch(block);
  spans->close();
  return result;
}

CGLENS_VIRTUAL_PROBE(selectInstruction, GenericSteps, &llvm::InstructionSelector::select, bool,
                     llvm::InstructionSelector *selector, MachineInstr *instruction) {
  Spans *spans = betweenInstructions();
  if (spans == nullptr)
    return selectInstruction(selector, instruction);
  spans->openOn<event::GiselSelect>(*instruction);
  spans->touchWithOperands(*instruction);
  const llvm::SaveAndRestore call(spans->inCall(), true);
  const bool selected = selectInstruction(selector, instruction);
  spans->close();
  return selected;
}

CGLENS_PROBE(giveUp,
             "_ZN4llvm18reportGISelFailureERNS_15MachineFunctionERNS_"
             "32MachineOptimizationRemarkEmitterEPKcNS_9StringRefERKNS_12MachineInstrE",
             void, void *function, void *emitter, const char *pass, llvm::StringRef reason,
             const MachineInstr *instruction) {
  Spans *spans = Spans::active();
  if (spans != nullptr)
    spans->openOn(*instruction, event::GiselFallback{.reason = reason.str()});
  giveUp(function, emitter, pass, reason, instruction); // It returns only if LLVM may fall back.
  if (spans != nullptr) {
    spans->keep();
    spans->close();
  }
}

namespace {

const PassHook Legalizer("legalizer", [](FunctionRecording &function) {
  function.state<GenericPass>().kind = Kind::Legalizer;
});

const PassHook Selector("instruction-select", [](FunctionRecording &function) {
  function.state<GenericPass>().kind = Kind::Selector;
  if (const auto *selector = function.machine().function().getSubtarget().getInstructionSelector())
    selectInstruction.attach(*selector);
});

} // namespace
} // namespace cglens::record
#endif
