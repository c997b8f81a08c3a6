#include "engine/replay/anchors.h"

#include <unordered_set>

namespace cglens::replay {
namespace {

std::vector<StepIndex> stepsOf(const Timeline &timeline, const trace::StepAnchor &anchor) {
  std::vector<StepIndex> steps;
  for (StepIndex index = 0; index < timeline.size(); ++index)
    if (const trace::PassInfo &pass = timeline.pass(index);
        pass.name == anchor.pass && pass.instance == anchor.instance)
      steps.push_back(index);
  return steps;
}

trace::StepAnchor passAnchor(const Timeline &timeline, StepIndex index) {
  return {timeline.info().name, timeline.pass(index).name, timeline.pass(index).instance};
}

using trace::ThingKind;

struct Birth {
  ThingKey key = 0;
  StepIndex step = 0;
  std::string_view label;
};

/// With its name, if it is an IR value that has one.
std::string_view labelOf(const trace::Instruction &instruction, trace::Level level) {
  const std::string_view text = instruction.text;
  if (level == trace::Level::Ir && text.starts_with('%') &&
      !instruction.is(trace::Instruction::TakesSlot))
    return text.substr(0, text.find(" = "));
  return instruction.opcode;
}

/// Calls `meet(key, label)` for each thing of the kind that the step has a version of, or names.
template <class Meet> void meetInCode(const trace::CodeDelta &code, ThingKind kind, Meet meet) {
  if (kind == ThingKind::Block)
    for (const trace::Block &block : code.blocks)
      meet(block.id.index(), block.label);
  for (const trace::Instruction &instruction : code.instructions)
    if (kind == ThingKind::Instruction)
      meet(instruction.id.index(), labelOf(instruction, code.level));
    else if (kind == ThingKind::VirtualRegister)
      for (const trace::Operand &operand : instruction.operands)
        if (operand.kind == trace::OperandKind::VirtualRegister)
          meet(static_cast<ThingKey>(operand.value), instruction.opcode);
}

/// A unit goes by the opcode of its instruction, or of its last selected node.
std::string_view labelOf(const trace::Unit &unit, const State &state) {
  std::string_view label = unit.instruction ? state[unit.instruction].opcode : unit.copy;
  for (const NodeId id : unit.nodes)
    if (const trace::Node *node = state.dag.find(id);
        node != nullptr && (node->selected || label.empty()))
      label = node->opcode;
  return label;
}

/// The things of a kind, in the order in which they were made.
std::vector<Birth> birthsOf(const Timeline &timeline, ThingKind kind) {
  std::vector<Birth> births;
  if (kind == ThingKind::Variable) {
    for (const trace::Variable &variable : timeline.function().variables)
      births.push_back({births.size(), 0, variable.name});
    return births;
  }
  std::unordered_set<ThingKey> met;
  State state;
  for (StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    const auto meet = [&](ThingKey key, std::string_view label) {
      if (met.insert(key).second)
        births.push_back({key, index, label});
    };
    if (step.code)
      meetInCode(*step.code, kind, meet);
    if (kind == ThingKind::Node && step.dag)
      for (const trace::Node &node : step.dag->nodes)
        meet(node.id.index(), node.opcode);
    if (kind == ThingKind::Unit && step.schedule) {
      timeline.seek(state, index + 1);
      for (const trace::Unit &unit : step.schedule->units)
        meet(keyOf(state.schedule.region->id, unit.number), labelOf(unit, state));
    }
  }
  return births;
}

/// Nothing makes these, and their numbers hold.
bool goesByNumber(ThingKind kind) {
  return kind == ThingKind::PhysicalRegister || kind == ThingKind::Argument;
}

} // namespace

trace::StepAnchor anchorOf(const Timeline &timeline, StepIndex index) {
  trace::StepAnchor anchor = passAnchor(timeline, index);
  const std::vector<StepIndex> steps = stepsOf(timeline, anchor);
  if (index != steps.back())
    anchor.ordinal = std::ranges::find(steps, index) - steps.begin();
  return anchor;
}

std::optional<StepIndex> resolve(const Timeline &timeline, const trace::StepAnchor &anchor) {
  const std::vector<StepIndex> steps = stepsOf(timeline, anchor);
  if (anchor.function != timeline.info().name || steps.empty())
    return std::nullopt;
  return anchor.ordinal && *anchor.ordinal < steps.size() ? steps[*anchor.ordinal] : steps.back();
}

std::optional<trace::ThingAnchor> anchorOf(const Timeline &timeline, ThingKind kind, ThingKey key) {
  if (goesByNumber(kind))
    return trace::ThingAnchor{passAnchor(timeline, 0), kind, static_cast<std::uint32_t>(key)};
  const std::vector<Birth> births = birthsOf(timeline, kind);
  const auto birth = std::ranges::find(births, key, &Birth::key);
  if (birth == births.end())
    return std::nullopt;
  const auto elders = std::count_if(births.begin(), birth, [&](const Birth &other) {
    return other.label == birth->label && timeline[other.step].pass == timeline[birth->step].pass;
  });
  return trace::ThingAnchor{passAnchor(timeline, birth->step), kind,
                            static_cast<std::uint32_t>(elders), std::string(birth->label)};
}

std::optional<ThingKey> resolve(const Timeline &timeline, const trace::ThingAnchor &anchor) {
  if (anchor.madeBy.function != timeline.info().name)
    return std::nullopt;
  if (goesByNumber(anchor.kind))
    return anchor.ordinal;
  std::uint32_t elders = 0;
  for (const Birth &birth : birthsOf(timeline, anchor.kind))
    if (birth.label == anchor.label && passAnchor(timeline, birth.step) == anchor.madeBy &&
        elders++ == anchor.ordinal)
      return birth.key;
  return std::nullopt;
}

} // namespace cglens::replay
