#include "engine/analysis/selection/rules.h"

#include "engine/analysis/selection/generic_steps.h"
#include "engine/replay/ledger.h"

#include <cctype>
#include <ranges>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using Names = std::initializer_list<std::string_view>;
using Stack = std::vector<std::string>;
using trace::Action;
using trace::Agent;

bool startsWithAny(std::string_view name, Names prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view one) { return name.starts_with(one); });
}

bool isAny(std::string_view name, Names names) { return std::ranges::count(names, name) > 0; }

/// A lambda goes by the function that it is written in, and a template loses its arguments.
std::string_view plain(std::string_view name) {
  for (const auto &[wrapper, before] :
       {std::pair{"std::_Function_handler<", "), "}, {"function_ref<", "callback_fn<"}})
    if (const std::size_t at = name.find(before);
        name.starts_with(wrapper) && at != std::string_view::npos)
      name.remove_prefix(at + std::string_view(before).size());
  return name.substr(0, name.find_first_of("(<"));
}

std::string_view lastPart(std::string_view name) { return name.substr(name.rfind(':') + 1); }

/// "X86TargetLowering::f" is, and "TargetLowering::f" is not.
bool isOfTarget(std::string_view name, std::string_view base) {
  const std::size_t at = name.find(base);
  return at != 0 && at != std::string_view::npos;
}

/// It builds or commits what its caller has chosen.
bool isHelper(std::string_view name) {
  const std::string_view last = lastPart(name);
  return !isDispatcher(name) &&
         (startsWithAny(name, {"SelectionDAG::",
                               "FoldingSet",
                               "std::",
                               "MachineIRBuilder::",
                               "CSEMIRBuilder::",
                               "MachineFunction::",
                               "MachineInstr",
                               "MachineOperand::",
                               "MachineRegisterInfo::",
                               "MachineBasicBlock::",
                               "BuildMI",
                               "ilist_",
                               "iplist_",
                               "EmptyMatchContext",
                               "VPMatchContext",
                               "TargetLowering::DAGCombinerInfo::",
                               "GISelCSEInfo::",
                               "TargetLowering::TargetLoweringOpt::",
                               "SelectionDAGISel::Replace",
                               "DAGTypeLegalizer::Get",
                               "DAGTypeLegalizer::Set"}) ||
          (last.starts_with("get") && last.size() > 3 && std::isupper(last[3]) != 0) ||
          startsWithAny(last, {"CombineTo", "ReplaceNode", "Remap", "AnalyzeNew", "SExtPromoted",
                               "ZExtPromoted", "SExtOrZExtPromoted", "BitConvert", "fastEmitInst_",
                               "constrain", "eraseInstr", "replaceRegWith", "replaceRegOpWith",
                               "replaceRegOrBuildCopy"}) != startsWithAny(last, {"CombineToP"}) ||
          isAny(last,
                {"CommitTargetLoweringOpt", "ReplaceValueWith", "SplitInteger", "JoinIntegers",
                 "PromoteTargetBoolean", "promoteTargetBoolean", "makeLibCall", "ExpandLibCall",
                 "createLibcall", "extractParts", "insertParts", "deleteMarkedDeadInsts"}) ||
          (name.starts_with("LegalizerHelper::") &&
           (last.ends_with("Src") || last.ends_with("Dst"))));
}

std::string innermost(const Stack &stack) {
  std::string_view inner;
  for (const std::string &frame : stack) {
    const std::string_view name = plain(frame);
    // Such as getAddr, to which a target's dispatcher leaves the whole choice.
    if (isDispatcher(name) && isOfTarget(inner, "TargetLowering::get"))
      return std::string(inner);
    if (!isHelper(name))
      return std::string(name);
    inner = name;
  }
  return {};
}

/// What the innermost of the `callers` has called, past those that only pass the work on.
std::string calledBy(const Stack &stack, Names callers, Names between = {}) {
  auto frame = std::ranges::find_if(
      stack, [&](const std::string &one) { return isAny(lastPart(plain(one)), callers); });
  while (frame != stack.end() && frame != stack.begin())
    if (const std::string_view name = plain(*--frame);
        !startsWithAny(lastPart(name), between) && !name.starts_with("std::"))
      return isHelper(name) && !name.starts_with("CombinerHelper::") ? "" : std::string(name);
  return {};
}

bool holds(const Stack &stack, std::string_view last) {
  return std::ranges::any_of(stack,
                             [&](const std::string &one) { return lastPart(plain(one)) == last; });
}

/// The function to which `DAGCombiner::visit` gives a node of that opcode. Empty if not known.
std::string visitorOf(std::string opcode) {
  static const std::map<std::string_view, std::string_view> Shared{{"TokenFactor", "TokenFactor"},
                                                                   {"AssertSext", "AssertExt"},
                                                                   {"AssertZext", "AssertExt"},
                                                                   {"AssertAlign", "AssertAlign"},
                                                                   {"srem", "REM"},
                                                                   {"urem", "REM"},
                                                                   {"saddo", "ADDO"},
                                                                   {"uaddo", "ADDO"},
                                                                   {"ssubo", "SUBO"},
                                                                   {"usubo", "SUBO"},
                                                                   {"smulo", "MULO"},
                                                                   {"umulo", "MULO"},
                                                                   {"saddsat", "ADDSAT"},
                                                                   {"uaddsat", "ADDSAT"},
                                                                   {"ssubsat", "SUBSAT"},
                                                                   {"usubsat", "SUBSAT"},
                                                                   {"smin", "IMINMAX"},
                                                                   {"smax", "IMINMAX"},
                                                                   {"umin", "IMINMAX"},
                                                                   {"umax", "IMINMAX"},
                                                                   {"rotl", "Rotate"},
                                                                   {"rotr", "Rotate"},
                                                                   {"fshl", "FunnelShift"},
                                                                   {"fshr", "FunnelShift"},
                                                                   {"abds", "ABD"},
                                                                   {"abdu", "ABD"},
                                                                   {"fminnum", "FMinMax"},
                                                                   {"fmaxnum", "FMinMax"},
                                                                   {"masked_load", "MLOAD"},
                                                                   {"masked_store", "MSTORE"},
                                                                   {"lifetime.end", "LIFETIME_END"},
                                                                   {"build_pair", "BUILD_PAIR"}};
  // These have a function each, named for them in capitals.
  constexpr std::string_view Own =
      " freeze merge_values add sub mul sdiv udiv smul_lohi umul_lohi addc subc adde sube ptradd"
      " uaddo_carry usubo_carry saddo_carry ssubo_carry fadd fsub fmul fdiv frem fma fmad fcopysign"
      " fcanonicalize BUILD_VECTOR insert_vector_elt extract_vector_elt concat_vectors mulhu mulhs"
      " insert_subvector extract_subvector vector_shuffle scalar_to_vector and or xor abs shl sra"
      " srl bswap cttz ctlz ctpop bitreverse select vselect select_cc setcc sign_extend zero_extend"
      " any_extend truncate sint_to_fp uint_to_fp sign_extend_inreg fp_to_sint fp_to_uint fp_round"
      " fp_extend bitcast fneg fabs fsqrt fpow fceil ftrunc ffloor load store brcond br_cc ";
  if (const auto shared = Shared.find(opcode); shared != Shared.end())
    return "DAGCombiner::visit" + std::string(shared->second);
  if (Own.find(" " + opcode + " ") == std::string_view::npos)
    return {};
  for (char &letter : opcode)
    letter = static_cast<char>(std::toupper(letter));
  return "DAGCombiner::visit" + opcode;
}

SelectionRule ruleOfRewrite(const replay::Timeline &timeline, const trace::Step &step,
                            const event::DagRewrite &rewrite) {
  if (rewrite.agent == Agent::Table || rewrite.agent == Agent::Common)
    return {"SelectionDAGISel::SelectCodeCommon"};
  const std::string maker = innermost(timeline.trace().stack(rewrite.madeIn));
  if (!maker.empty() && !isDispatcher(maker))
    return {maker};
  const std::string caller = innermost(timeline.trace().callersOf(step));
  if (!maker.empty() || (rewrite.agent == Agent::Unknown && isDispatcher(caller)))
    // The step of an act is written once the act is over, so its own stack says nothing.
    return {isDispatcher(caller) || caller.empty() ? maker : caller};
  if (rewrite.agent == Agent::Combiner && caller == "SelectionDAG::Combine") {
    std::string name =
        visitorOf(timeline.derived<replay::Ledger>().find(rewrite.replaced)->first->opcode);
    const bool known = !name.empty();
    return {std::move(name), known};
  }
  return {caller};
}

} // namespace

bool isDispatcher(std::string_view rule) {
  const std::string_view last = lastPart(rule);
  return isAny(rule, {"SelectionDAG::Combine", "DAGCombiner::combine", "DAGCombiner::visit",
                      "DAGCombiner::Run", "DAGTypeLegalizer::run", "LegalizerHelper::lower"}) ||
         startsWithAny(rule, {"SelectionDAG::Legalize", "DAGTypeLegalizer::Custom"}) ||
         (rule.starts_with("DAGTypeLegalizer::") &&
          (last.ends_with("Result") || last.ends_with("Operand"))) ||
         isAny(last, {"PerformDAGCombine", "LowerOperation", "LowerOperationWrapper",
                      "ReplaceNodeResults", "LegalizeOp", "Select", "DoInstructionSelection",
                      "tryCombineAll", "runCustomAction", "executeMatchTable", "legalizeInstrStep",
                      "legalizeCustom", "select", "fastSelectInstruction", "selectOperator"});
}

SelectionRule ruleOf(const replay::Timeline &timeline, replay::StepIndex index) {
  const trace::Step &step = timeline[index];
  if (const auto *rewrite = step.as<event::DagRewrite>())
    return ruleOfRewrite(timeline, step, *rewrite);
  if ((!step.is(trace::Family::Gisel) || step.as<event::GiselErase>() != nullptr ||
       step.as<event::GiselFallback>() != nullptr) &&
      step.as<event::FastSelect>() == nullptr)
    return {};
  Stack stack = timeline.trace().callersOf(step);
  // A call is the work of the target's lowering, or in the legaliser of whoever wants the call.
  const auto lowering =
      std::ranges::find_if(stack | std::views::reverse, [](const std::string &one) {
        return isOfTarget(plain(one), "CallLowering::lower");
      });
  if (lowering.base() != stack.begin())
    stack.erase(stack.begin(), lowering.base() - (startsFromIr(step) ? 1 : 0));
  // A combine is known by its "apply" function, whatever that goes on to call.
  if (step.as<event::GiselCombine>() != nullptr)
    if (std::string apply = calledBy(
            stack,
            {"runCustomAction", "executeMatchTable", "tryCombineAll", "tryCombineInstruction"},
            {"applyBuildFn"});
        !apply.empty())
      return {std::move(apply)};
  return {innermost(stack)};
}

std::vector<std::string> stackOf(const replay::Timeline &timeline, replay::StepIndex index) {
  const auto *rewrite = timeline[index].as<event::DagRewrite>();
  Stack stack = timeline.trace().stack(rewrite != nullptr ? rewrite->madeIn : std::nullopt);
  // A function that had returned is known alone, and the step's own stack has its callers.
  if (const Stack callers = timeline.trace().callersOf(timeline[index]); stack.empty())
    stack = callers;
  else if (stack.size() == 1)
    std::ranges::copy_if(callers, std::back_inserter(stack),
                         [known = stack.front()](const std::string &one) {
                           return one != known && !isHelper(plain(one));
                         });
  const std::string rule = ruleOf(timeline, index).name;
  if (const auto first = std::ranges::find(stack, rule, plain); first != stack.end())
    stack.erase(stack.begin(), first);
  for (std::string &frame : stack)
    frame = std::string(plain(frame));
  return stack;
}

std::optional<trace::Legalization> legalizationOf(const replay::Timeline &timeline,
                                                  replay::StepIndex index) {
  const trace::Step &step = timeline[index];
  if (const auto *generic = step.as<event::GiselLegalize>())
    return generic->legalization;
  const auto *rewrite = step.as<event::DagRewrite>();
  if (rewrite == nullptr || !rewrite->legalization)
    return std::nullopt;
  trace::Legalization how = *rewrite->legalization;
  if (how.action == Action::Unknown) {
    const bool vector = rewrite->agent == Agent::VectorLegalizer;
    const Stack stack = timeline.trace().stack(vector ? rewrite->madeIn : step.callers);
    how.action =
        holds(stack, vector ? "Promote" : "PromoteNode")     ? Action::Promote
        : holds(stack, "ConvertNodeToLibcall")               ? Action::Libcall
        : holds(stack, vector ? "LegalizeOp" : "ExpandNode") ? Action::Expand
        : holds(stack, "LegalizeOp") || holds(timeline.trace().stack(rewrite->madeIn), "LegalizeOp")
            ? Action::Adjust
            : Action::Unknown;
  }
  // An operation is promoted to the types that its new nodes have and it has not.
  if (how.action == Action::Promote && how.to.empty() && step.dag)
    for (const trace::Node &node : step.dag->nodes)
      if (!node.isInline() && timeline.derived<replay::Ledger>().find(node.id)->created == index)
        for (const std::string &type : node.types)
          if (!isAny(type, {"ch", "glue"}) && std::ranges::count(how.from, type) == 0 &&
              std::ranges::count(how.to, type) == 0)
            how.to.push_back(type);
  return how;
}

bool isFromTable(const replay::Timeline &timeline, replay::StepIndex index) {
  const Stack stack = timeline.trace().callersOf(timeline[index]);
  return holds(stack, "executeMatchTable") || holds(stack, "selectImpl");
}

PatternNames::PatternNames(const replay::Timeline &timeline) {
  for (const trace::Step &step : timeline.function().steps)
    if (const auto *rewrite = step.as<event::DagRewrite>())
      for (const trace::PatternCheck &check : rewrite->checks)
        if (std::string name = calledBy(timeline.trace().stack(check.stack),
                                        {"CheckComplexPattern", "SelectCodeCommon"});
            !name.empty())
          byNumber[check.number] = lastPart(name);
}

} // namespace cglens::analysis
