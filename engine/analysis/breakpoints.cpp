#include "engine/analysis/breakpoints.h"

#include "engine/analysis/registers/liveness.h"
#include "engine/analysis/selection/rules.h"
#include "engine/replay/changes.h"
#include "engine/replay/navigation.h"
#include "engine/trace/unknown_name.h"
#include "engine/trace/walk.h"

#include <fnmatch.h>

namespace cglens::analysis {
namespace {

using On = Breakpoint::On;
using replay::State;

class Matcher {
public:
  Matcher(const replay::Timeline &timeline, const Breakpoint &breakpoint)
      : timeline_(timeline), breakpoint_(breakpoint),
        byName_(std::holds_alternative<std::monostate>(breakpoint.watched)) {}

  bool stopsAt(replay::StepIndex index) {
    const trace::Step &step = timeline_[index];
    if (isOn(On::Pass))
      return index == timeline_.first(timeline_.outermost(index)) &&
             (matches(timeline_.pass(index).name) || matches(timeline_.pass(index).spelling()));
    if (isOn(On::Kind))
      return matches(std::string(step.kind())) || step.familyName() == breakpoint_.name;
    if (isOn(On::Rule)) {
      const std::string rule = ruleOf(timeline_, index).name;
      return !rule.empty() && (matches(rule) || matches(rule.substr(rule.rfind(':') + 1)));
    }
    if (step.dag && touchesNode(*step.dag))
      return true;
    if (index == 0 || (!step.code && !step.is(trace::Family::Reg)))
      return false;

    timeline_.seek(before_, index);
    timeline_.seek(after_, index + 1);
    std::vector<Value> registers = registersOf(step, before_);
    for (const auto physical :
         trace::partsOf<trace::PhysicalRegister>(step.event, trace::role::Site))
      registers.push_back({Value::Kind::Physical, physical});
    if (std::ranges::any_of(registers, [&](Value one) { return matches(one); }))
      return true;
    const replay::Changes changes = changesBetween(timeline_, before_, after_);
    return touches(changes, before_) || touches(changes, after_);
  }

private:
  bool isOn(On on) const { return byName_ && breakpoint_.on == on; }
  bool matches(const std::string &name) const {
    return fnmatch(breakpoint_.name.c_str(), name.c_str(), 0) == 0;
  }
  template <class Id> bool watches(Id id) const {
    return breakpoint_.watched == Breakpoint::Watched(id);
  }

  bool matches(Value value) const {
    const trace::Subtarget *subtarget = timeline_.subtarget(after_);
    if (const auto *watched = std::get_if<Value>(&breakpoint_.watched))
      return overlap(value, *watched, subtarget);
    return isOn(On::Register) && value.kind <= Value::Kind::Physical &&
           matches(nameOf(value, after_, replay::Names(after_, subtarget)));
  }

  bool matches(const trace::Instruction &instruction) const {
    if (const auto &value = instruction.debugValue)
      if (watches(value->variable) ||
          (isOn(On::Variable) &&
           matches(timeline_.function().variables[value->variable.index()].name)))
        return true;
    return watches(instruction.id) || (isOn(On::Opcode) && matches(instruction.opcode)) ||
           std::ranges::any_of(instruction.operands, [&](const trace::Operand &operand) {
             const auto value = valueOf(operand);
             return value && matches(*value);
           });
  }

  bool touchesNode(const trace::DagDelta &delta) const {
    return std::ranges::any_of(delta.nodes,
                               [&](const trace::Node &node) {
                                 return watches(node.id) ||
                                        (isOn(On::Opcode) && matches(node.opcode));
                               }) ||
           std::ranges::any_of(delta.erased, [&](trace::NodeId id) { return watches(id); });
  }

  bool touches(const replay::Changes &changes, const State &state) const {
    const replay::Names names(state, nullptr);
    return std::ranges::any_of(changes.instructions,
                               [&](const auto &one) {
                                 return state.has(one.first) && matches(state[one.first]);
                               }) ||
           std::ranges::any_of(changes.blocks, [&](const auto &one) {
             return watches(one.first) ||
                    (isOn(On::Block) && state.has(one.first) && matches(names.block(one.first)));
           });
  }

  const replay::Timeline &timeline_;
  const Breakpoint &breakpoint_;
  bool byName_;
  State before_;
  State after_;
};

} // namespace

Breakpoint parseBreakpoint(std::string_view text, const std::vector<trace::KindName> &kinds) {
  const std::vector<std::string> words{"pass",     "kind",     "opcode", "block",
                                       "register", "variable", "rule"};
  const std::string_view word = text.substr(0, text.find_first_of(" ="));
  const auto found = std::ranges::find(words, word);
  const std::size_t name = text.find_first_not_of(" =", word.size());
  if (found == words.end() || name == std::string_view::npos)
    throw replay::BadStep("a breakpoint is pass, kind, opcode, block, register, variable or rule, "
                          "and then a name, as in 'opcode MOV*'");
  Breakpoint breakpoint{static_cast<On>(found - words.begin()), std::string(text.substr(name))};
  const auto isMeant = [&](const trace::KindName &one) {
    return one.family == breakpoint.name ||
           fnmatch(breakpoint.name.c_str(), one.kind.c_str(), 0) == 0;
  };
  if (breakpoint.on == On::Kind && std::ranges::none_of(kinds, isMeant))
    throw replay::BadStep(unknownName("kind of step", breakpoint.name, namesOf(kinds)));
  return breakpoint;
}

std::vector<replay::StepIndex> stopsOf(const replay::Timeline &timeline,
                                       const Breakpoint &breakpoint) {
  Matcher matcher(timeline, breakpoint);
  std::vector<replay::StepIndex> stops;
  for (replay::StepIndex index = 0; index < timeline.size(); ++index)
    if (matcher.stopsAt(index))
      stops.push_back(index);
  return stops;
}

} // namespace cglens::analysis
