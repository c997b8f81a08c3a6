#include "engine/analysis/flow/slot_routes.h"

namespace cglens::analysis::flow {
namespace {

using trace::Operand;

// DWARF's numbers, and LLVM's additions to them.
constexpr std::uint64_t Deref = 0x06;
constexpr std::uint64_t ConstU = 0x10;
constexpr std::uint64_t Minus = 0x1c;
constexpr std::uint64_t PlusUConst = 0x23;
constexpr std::uint64_t DerefSize = 0x94;
constexpr std::uint64_t StackValue = 0x9f;
constexpr std::uint64_t EntryValue = 0x1003;
constexpr std::uint64_t Argument = 0x1005;

struct SlotRoute {
  std::int64_t slot = 0;
  std::size_t length = 0;
};

/// `rest` is what the expression does after it has named the operand.
std::optional<SlotRoute> routeOf(const Operand &operand, std::span<const std::uint64_t> rest,
                                 const Locations &locations) {
  std::uint64_t offset = 0;
  std::size_t length = 0;
  if (rest.size() >= 2 && rest[0] == PlusUConst)
    std::tie(offset, length) = std::pair(rest[1], 2);
  else if (rest.size() >= 3 && rest[0] == ConstU && rest[2] == Minus)
    std::tie(offset, length) = std::pair(-rest[1], 3);
  if (length == rest.size() || (rest[length] != Deref && rest[length] != DerefSize))
    return std::nullopt;
  length = std::min(rest.size(), length + (rest[length] == Deref ? 1 : 2));
  std::optional<std::int64_t> slot;
  if (operand.kind == trace::OperandKind::PhysicalRegister)
    slot = locations.slotAt(operand.value, static_cast<std::int64_t>(offset));
  else if (operand.kind == trace::OperandKind::FrameIndex && offset == 0 &&
           locations.ofSlot(operand.value).count > 0)
    slot = operand.value;
  return slot ? std::optional(SlotRoute{*slot, length}) : std::nullopt;
}

/// Null if the expression names an operand that is not there.
const Operand *debugOperand(const trace::Instruction &value, std::uint64_t number) {
  const auto found = std::ranges::find_if(
      value.operands, [&](const Operand &one) { return one.is(Operand::Debug) && number-- == 0; });
  return found != value.operands.end() ? &*found : nullptr;
}

} // namespace

std::optional<std::int64_t> slotOf(const trace::Instruction &value, std::size_t operand,
                                   const Locations &locations) {
  if (!value.debugValue)
    return value.operands[operand].kind == trace::OperandKind::FrameIndex
               ? std::optional(value.operands[operand].value)
               : std::nullopt;
  const std::span<const std::uint64_t> all = value.debugValue->expression;
  for (std::size_t at = 0; at + 1 < all.size(); ++at)
    if (all[at] == Argument && debugOperand(value, all[at + 1]) == &value.operands[operand])
      if (const auto route = routeOf(value.operands[operand], all.subspan(at + 2), locations))
        return route->slot;
  return std::nullopt;
}

std::vector<std::uint64_t> withoutRoutes(const trace::Instruction &value,
                                         const Locations &locations) {
  const std::span<const std::uint64_t> all = value.debugValue->expression;
  std::vector<std::uint64_t> left;
  for (std::size_t at = 0; at < all.size(); ++at) {
    if (all[at] == EntryValue && value.debugValue->entryValue) {
      ++at;
      continue;
    }
    left.push_back(all[at]);
    if (all[at] != Argument || at + 1 == all.size())
      continue;
    left.push_back(all[++at]);
    if (const Operand *operand = debugOperand(value, all[at]))
      at += routeOf(*operand, all.subspan(at + 1), locations).value_or(SlotRoute()).length;
  }
  if (!left.empty() && left.back() == StackValue)
    left.pop_back();
  return left;
}

} // namespace cglens::analysis::flow
