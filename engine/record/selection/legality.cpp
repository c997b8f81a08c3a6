#include "engine/record/selection/legality.h"

#include <llvm/CodeGen/TargetLowering.h>

namespace cglens::record {
namespace {

namespace ISD = llvm::ISD;
using trace::Action;
using trace::Visit;

Action actionOf(llvm::TargetLowering::LegalizeAction action) {
  constexpr std::array Actions{Action::Legal, Action::Promote, Action::Expand, Action::Libcall,
                               Action::Custom};
  return Actions.at(action);
}

bool holdsValue(llvm::EVT type) {
  return type != llvm::MVT::Other && type != llvm::MVT::Glue && type != llvm::MVT::Untyped;
}

/// As Visit::key. Absent where the table is not asked, or by a type that is none of the node's.
std::optional<std::uint8_t> keyOf(const llvm::SDNode &node) {
  switch (node.getOpcode()) {
  case ISD::SINT_TO_FP:
  case ISD::UINT_TO_FP:
  case ISD::EXTRACT_VECTOR_ELT:
  case ISD::LROUND:
  case ISD::LLROUND:
  case ISD::LRINT:
  case ISD::LLRINT:
  case ISD::FP_TO_FP16:
  case ISD::FP_TO_BF16:
  case ISD::SETCC:
  case ISD::SETCCCARRY:
    return 1;
  case ISD::STORE:
    return 2;
  case ISD::BR_CC:
    return 3;
  case ISD::SIGN_EXTEND_INREG:
  case ISD::CopyFromReg:
  case ISD::AssertSext:
  case ISD::AssertZext:
  case ISD::AssertAlign:
  case ISD::MERGE_VALUES:
  case ISD::INTRINSIC_WO_CHAIN:
  case ISD::INTRINSIC_W_CHAIN:
    return std::nullopt;
  default:
    if (node.getOpcode() >= ISD::VECREDUCE_FADD && node.getOpcode() <= ISD::VECREDUCE_UMIN)
      return 1;
    if (node.getOpcode() >= ISD::BUILTIN_OP_END ||
        const_cast<llvm::SDNode &>(node).isStrictFPOpcode() || node.isVPOpcode() ||
        (llvm::isa<llvm::MemSDNode>(node) && node.getOpcode() != ISD::LOAD) ||
        !holdsValue(node.getValueType(0)))
      return std::nullopt;
    return 0;
  }
}

/// Absent unless it is a load that extends or a store that truncates.
std::optional<Action> actionOnConversion(const llvm::SDNode &node,
                                         const llvm::TargetLowering &target) {
  if (const auto *load = llvm::dyn_cast<llvm::LoadSDNode>(&node);
      load != nullptr && load->getExtensionType() != ISD::NON_EXTLOAD)
    return actionOf(target.getLoadExtAction(load->getExtensionType(), load->getValueType(0),
                                            load->getMemoryVT()));
  if (const auto *store = llvm::dyn_cast<llvm::StoreSDNode>(&node);
      store != nullptr && store->isTruncatingStore())
    return actionOf(
        target.getTruncStoreAction(store->getValue().getValueType(), store->getMemoryVT()));
  return std::nullopt;
}

std::uint16_t flagsOf(llvm::SDNodeFlags flags) {
  const std::array all{
      flags.hasNoUnsignedWrap(), flags.hasNoSignedWrap(),     flags.hasExact(),
      flags.hasDisjoint(),       flags.hasNonNeg(),           flags.hasNoNaNs(),
      flags.hasNoInfs(),         flags.hasNoSignedZeros(),    flags.hasAllowReciprocal(),
      flags.hasAllowContract(),  flags.hasApproximateFuncs(), flags.hasAllowReassociation()};
  unsigned bits = 0;
  for (const auto &[index, set] : llvm::enumerate(all))
    bits |= set ? 1U << index : 0;
  return static_cast<std::uint16_t>(bits);
}

} // namespace

Visit describeVisit(const llvm::SDNode &node, const llvm::SelectionDAG &dag) {
  const llvm::TargetLowering &target = dag.getTargetLoweringInfo();
  Visit visit{.flags = flagsOf(node.getFlags())};
  for (const llvm::SDUse *use = node.UseList; use != nullptr; use = use->getNext())
    visit.uses += use->getResNo() == 0 ? 1 : 0;
  const std::optional<std::uint8_t> key = keyOf(node);
  if (!key)
    return visit;
  const llvm::EVT type =
      *key == 0 ? node.getValueType(0) : node.getOperand(*key - 1).getValueType();
  visit.key = *key;
  visit.illegalType = !target.isTypeLegal(type);
  if (visit.illegalType)
    return visit;
  visit.action = actionOf(target.getOperationAction(node.getOpcode(), type));
  if (const std::optional<Action> action = actionOnConversion(node, target))
    std::tie(visit.action, visit.key) = std::pair(*action, Visit::InMemory);
  return visit;
}

Action actionOnAccess(const llvm::SDNode &node, const llvm::SelectionDAG &dag) {
  const auto *access = llvm::dyn_cast<llvm::LSBaseSDNode>(&node);
  if (access == nullptr)
    return Action::Unknown;
  if (const auto *store = llvm::dyn_cast<llvm::StoreSDNode>(access);
      store != nullptr && !store->isTruncatingStore() &&
      llvm::isa<llvm::ConstantFPSDNode>(store->getValue()))
    return Action::Adjust; // It is stored as an integer.
  return !access->getMemoryVT().isByteSized() || describeVisit(node, dag).action == Action::Promote
             ? Action::Promote
             : Action::Expand;
}

std::vector<std::string> typesOf(const llvm::SDNode &node) {
  llvm::SmallVector<llvm::EVT, 4> types(node.values());
  for (const llvm::SDValue operand : node.op_values())
    types.push_back(operand.getValueType());
  std::vector<std::string> names;
  for (const auto &[index, type] : llvm::enumerate(types))
    if (holdsValue(type) && !llvm::is_contained(llvm::ArrayRef(types).take_front(index), type))
      names.push_back(type.getEVTString());
  return names;
}

} // namespace cglens::record
