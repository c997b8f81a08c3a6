#include "engine/analysis/variables/places.h"

#include <fmt/ranges.h>
#include <regex>

namespace cglens::analysis {
namespace {

using fmt::format;
using trace::OperandKind;

bool isConstant(const trace::Operand &place) {
  return place.kind == OperandKind::Immediate || place.kind == OperandKind::Constant;
}

/// Takes from the front of `operations` a constant that is added or subtracted.
std::string takeOffset(std::string_view &operations) {
  static const std::regex Offset(
      "^(?:DW_OP_plus_uconst (\\d+)|DW_OP_constu (\\d+), DW_OP_minus)(, |$)");
  std::match_results<std::string_view::const_iterator> match;
  if (!operations.starts_with("DW_OP_") ||
      !std::regex_search(operations.begin(), operations.end(), match, Offset))
    return {};
  std::string offset = match[1].matched ? "+" + match[1].str() : "-" + match[2].str();
  operations.remove_prefix(static_cast<std::size_t>(match.length()));
  return offset;
}

} // namespace

std::string Places::spell(const trace::Operand &place) const {
  const replay::State &state = code_.state();
  const trace::Subtarget *subtarget = code_.timeline().subtarget(state);
  const auto index = static_cast<std::size_t>(place.value);
  if (place.kind == OperandKind::PhysicalRegister && state.history != nullptr &&
      subtarget != nullptr && index < subtarget->registers.size()) {
    const trace::Register &reg = subtarget->registers[index];
    return reg.dwarfRegister != 0 ? subtarget->registers[reg.dwarfRegister].name : reg.name;
  }
  if (place.kind == OperandKind::Argument)
    return place.text;
  if (const auto value = valueOf(place))
    return nameOf(*value, state, names_);
  if (isConstant(place))
    return "constant " +
           (place.kind == OperandKind::Immediate ? std::to_string(place.value) : place.text.text());
  if (place.kind == OperandKind::FrameIndex)
    return place.value >= 0 ? format("%stack.{}", place.value) : "a fixed stack slot";
  if (place.kind == OperandKind::TargetIndex)
    return format("{} {}",
                  place.text.empty() ? format("target index {},", place.subRegister)
                                     : place.text.text(),
                  place.value);
  if (place.kind == OperandKind::Block)
    return "the PHI that was in " + names_.block(trace::BlockId(index));
  if (place.kind == OperandKind::Undefined)
    return "nowhere";
  return place.text.empty() ? "target-specific" : place.text.text();
}

Part Places::describe(const trace::DebugValue &value,
                      const std::vector<trace::Operand> &places) const {
  std::vector<std::string> spelled(places.size());
  std::ranges::transform(places, spelled.begin(),
                         [&](const trace::Operand &one) { return spell(one); });
  Part part{value.fragment, places.empty() && value.operations.empty()
                                ? "a deleted node"
                                : format("{}", fmt::join(spelled, ", "))};
  if (std::ranges::all_of(places, isConstant) && !places.empty())
    part.kind = PlaceKind::Constant;
  else if (places.size() == 1 && registerOf(places.front()))
    part.kind = PlaceKind::Register;

  std::string_view operations = value.operations;
  const auto take = [&](std::string_view operation) {
    const bool found =
        operations.starts_with(operation) &&
        (operations.size() == operation.size() || operations[operation.size()] == ',');
    if (found)
      operations.remove_prefix(std::min(operations.size(), operation.size() + 2));
    return found;
  };
  if (take("DW_OP_LLVM_entry_value 1")) {
    part.location = "entry value of " + part.location;
    part.kind = PlaceKind::EntryValue;
  }
  const bool computed = operations.ends_with("DW_OP_stack_value");
  if (places.size() == 1)
    part.location += takeOffset(operations);
  for (int depth = (take("DW_OP_deref") ? 1 : 0) + (value.indirect && operations.empty() ? 1 : 0);
       depth > 0; --depth) {
    part.location = format("[{}]", part.location);
    part.kind = PlaceKind::Memory;
  }
  if (!take("DW_OP_stack_value") && !operations.empty())
    part.location =
        format(fmt::runtime(value.indirect ? "[{} ({})]" : "{} ({})"), part.location, operations);
  if (computed && part.kind == PlaceKind::Register)
    part.kind = PlaceKind::Value;
  return part;
}

Part Places::describe(const Entry &entry) const {
  trace::DebugValue value = debugValueAt(code_, entry.value);
  // An assignment whose value is unknown stands for the variable's memory.
  if (!entry.places.empty() && code_.state().level == trace::Level::Ir &&
      !entry.places.front().is(trace::Operand::Debug))
    value = {.variable = value.variable, .fragment = value.fragment, .indirect = true};
  return describe(value, entry.places);
}

Part Places::describe(const trace::FrameVariable &variable) const {
  const std::string base = spell({OperandKind::PhysicalRegister, variable.base});
  const std::string place = variable.base == 0        ? "its stack slot"
                            : variable.value.indirect ? format("{}{:+}", base, variable.offset)
                                                      : base;
  return describe(variable.value, {{.text = trace::Name(place)}});
}

} // namespace cglens::analysis
