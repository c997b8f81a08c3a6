// Which argument goes where, read from the nodes that the target makes for a function and a call.
#include "engine/record/frame/passings.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"
#include "engine/trace/stable_sort.h"

#include <llvm/ADT/StringExtras.h>

namespace cglens::record {
namespace {

namespace ISD = llvm::ISD;
using Call = llvm::TargetLowering::CallLoweringInfo;
using llvm::SDValue;
using trace::Passage;

std::string nameOf(const llvm::Value *value) {
  if (const auto *number = llvm::dyn_cast_if_present<llvm::ConstantInt>(value);
      number != nullptr && number->getType()->isIntegerTy())
    return llvm::toString(number->getValue(), 10, /*Signed=*/number->getBitWidth() > 1);
  if (value == nullptr || !value->hasName())
    return {};
  return (llvm::isa<llvm::GlobalValue>(value) ? "@" : "%") + value->getName().str();
}

/// The same, but that the address of a variable is "&name".
std::string nameOf(SDValue node, const llvm::Value *value, const llvm::MachineFunction &function) {
  if (const auto *slot = llvm::dyn_cast<llvm::FrameIndexSDNode>(node))
    for (const auto &entry : function.getInStackSlotVariableDbgInfo())
      if (entry.getStackSlot() == slot->getIndex() && entry.Var != nullptr &&
          entry.Expr->getNumElements() == 0)
        return "&" + entry.Var->getName().str();
  return nameOf(value);
}

/// Adds the registers and stack objects that an incoming value is made from.
void findSources(SDValue value, const llvm::MachineFunction &function, const Passage &pattern,
                 std::vector<Passage> &all, unsigned depth = 0) {
  constexpr unsigned Deepest = 6;
  Passage found = pattern;
  if (const auto *load = llvm::dyn_cast<llvm::LoadSDNode>(value))
    value = load->getBasePtr(), depth = Deepest;
  if (const auto *slot = llvm::dyn_cast<llvm::FrameIndexSDNode>(value)) {
    if (!function.getFrameInfo().isFixedObjectIndex(slot->getIndex()))
      return;
    found.object = slot->getIndex();
    found.size =
        static_cast<std::uint64_t>(function.getFrameInfo().getObjectSize(slot->getIndex()));
  } else if (depth >= Deepest) {
    return;
  } else if (value.getOpcode() == ISD::CopyFromReg) {
    const llvm::Register reg = llvm::cast<llvm::RegisterSDNode>(value.getOperand(1))->getReg();
    found.reg = trace::PhysicalRegister(
        reg.isPhysical() ? reg.id()
                         : llvm::MCRegister(function.getRegInfo().getLiveInPhysReg(reg)).id());
  } else {
    for (const SDValue operand : value->op_values())
      if (operand.getValueType() != llvm::MVT::Other)
        findSources(operand, function, pattern, all, depth + 1);
  }
  if ((found.reg != 0 || found.object) && !llvm::is_contained(all, found))
    all.push_back(found);
}

/// The value before it was widened, narrowed or moved between kinds of register.
SDValue unconverted(SDValue value) {
  while (value->getNumOperands() > 0) {
    const unsigned opcode = value.getOpcode();
    if (!ISD::isExtOpcode(opcode) && opcode != ISD::TRUNCATE && opcode != ISD::BITCAST &&
        !(value->isTargetOpcode() && value->getNumOperands() == 1 &&
          value.getOperand(0).getValueType().isFloatingPoint()))
      break;
    value = value.getOperand(0);
  }
  return value;
}

/// Equal for values that can stand for each other. A number may have been widened either way.
std::pair<const void *, std::uint64_t> identityOf(SDValue value) {
  value = unconverted(value);
  if (const auto *number = llvm::dyn_cast<llvm::ConstantSDNode>(value))
    return {nullptr, number->getAPIntValue().zextOrTrunc(32).getZExtValue()};
  return {value.getNode(), value.getResNo()};
}

/// Follows the lowering of one call.
class CallWatcher : llvm::SelectionDAG::DAGUpdateListener {
public:
  explicit CallWatcher(const Call &call)
      : DAGUpdateListener(call.DAG), call_(call),
        values_(call.OutVals.begin(), call.OutVals.end()) {
    for (const ISD::OutputArg &part : call.Outs)
      numbers_.push_back(part.OrigArgIndex);
  }

  std::vector<Passage> passages() const {
    std::vector<Passage> all;
    std::map<std::pair<const void *, std::uint64_t>, Group> groups;
    const auto add = [&](const Passage &passage, SDValue value) {
      groups[identityOf(value)].places.push_back(all.size());
      all.push_back(passage);
    };
    for (const llvm::SDNode *node : made_)
      if (node->getOpcode() == ISD::CopyToReg)
        if (const llvm::Register reg =
                llvm::cast<llvm::RegisterSDNode>(node->getOperand(1))->getReg();
            reg.isPhysical())
          add({trace::PhysicalRegister(reg.id())}, node->getOperand(2));
    for (const llvm::SDNode *node : made_)
      if (const auto *store = llvm::dyn_cast<llvm::StoreSDNode>(node))
        if (const std::optional<Passage> place = placeOf(*store))
          add(*place, store->getValue());
    if (call_.Args.size() != call_.CB->arg_size())
      return all; // LLVM has added or dropped one, so its numbers are not the IR's.
    for (std::size_t part = 0; part < values_.size(); ++part)
      groups[identityOf(values_[part])].parts.push_back(part);
    for (const auto &[identity, group] : groups)
      for (std::size_t index = 0;
           isClear(group, all, identity.first == nullptr) && index < group.places.size(); ++index) {
        Passage &passage = all[group.places[index]];
        const std::size_t part = group.parts[std::min(index, group.parts.size() - 1)];
        const unsigned number = numbers_[part];
        if (number < call_.CB->arg_size()) {
          passage.argument = number;
          passage.value =
              nameOf(values_[part], call_.CB->getArgOperand(number), DAG.getMachineFunction());
        }
      }
    stableSort(all, std::less(), [](const Passage &one) { return one.argument.value_or(~0U); });
    return all;
  }

private:
  /// The places that get one value, and the parts of arguments that are that value.
  struct Group {
    std::vector<std::size_t> places;
    std::vector<std::size_t> parts;
  };

  void NodeInserted(llvm::SDNode *node) override { made_.push_back(node); }
  void NodeDeleted(llvm::SDNode *node, llvm::SDNode *) override { std::erase(made_, node); }

  /// Arguments of one type fill the registers first and then the stack, each in their order.
  bool isClear(const Group &group, const std::vector<Passage> &all, bool isNumber) const {
    if (group.parts.size() == 1 && !isNumber)
      return true;
    const auto isLikeFirst = [&](std::size_t part) {
      return values_[part].getValueType().isScalarInteger() &&
             values_[group.parts.front()].getValueType().isScalarInteger();
    };
    const auto isSameAsFirst = [&](std::size_t part) {
      return values_[part] == values_[group.parts.front()];
    };
    return group.parts.size() == group.places.size() &&
           (std::ranges::all_of(group.parts, isLikeFirst) ||
            std::ranges::all_of(group.parts, isSameAsFirst) ||
            std::ranges::all_of(group.places, [&](std::size_t one) { return all[one].reg != 0; }));
  }

  std::optional<Passage> placeOf(const llvm::StoreSDNode &store) const {
    Passage place{.size = store.getMemoryVT().getStoreSize().getKnownMinValue()};
    SDValue base = store.getBasePtr();
    std::int64_t offset = 0;
    for (; DAG.isBaseWithConstantOffset(base); base = base.getOperand(0))
      offset += llvm::cast<llvm::ConstantSDNode>(base.getOperand(1))->getSExtValue();
    if (const auto *slot = llvm::dyn_cast<llvm::FrameIndexSDNode>(base)) {
      place.object = slot->getIndex(); // A tail call reuses the caller's own arguments.
      return call_.IsTailCall && slot->getIndex() < 0 ? std::optional(place) : std::nullopt;
    }
    const auto *reg = llvm::dyn_cast<llvm::RegisterSDNode>(
        base.getOpcode() == ISD::CopyFromReg ? base.getOperand(1) : base);
    place.offset = offset;
    return reg != nullptr && reg->getReg().isPhysical() ? std::optional(place) : std::nullopt;
  }

  const Call &call_;
  llvm::SmallVector<SDValue> values_;
  llvm::SmallVector<unsigned> numbers_;
  std::vector<llvm::SDNode *> made_;
};

Lowerings *loweringsOf(const llvm::SelectionDAG &dag) {
  FunctionRecording *recording = Recording::editing(&dag.getMachineFunction());
  if (recording == nullptr)
    return nullptr;
  return &recording->lowerings();
}

} // namespace

CGLENS_VIRTUAL_PROBE(lowerFormals, ArgumentNumbers, &llvm::TargetLowering::LowerFormalArguments,
                     SDValue, const llvm::TargetLowering *lowering, SDValue chain,
                     unsigned convention, bool variadic,
                     const llvm::SmallVectorImpl<ISD::InputArg> *parts, const void *location,
                     llvm::SelectionDAG *dag, llvm::SmallVectorImpl<SDValue> *values) {
  const SDValue result =
      lowerFormals(lowering, chain, convention, variadic, parts, location, dag, values);
  Lowerings *lowerings = loweringsOf(*dag);
  const llvm::MachineFunction &function = dag->getMachineFunction();
  for (std::size_t index = 0;
       lowerings != nullptr && index < std::min(parts->size(), values->size()); ++index) {
    const ISD::InputArg &part = (*parts)[index];
    if (part.isOrigArg() && (*values)[index])
      findSources((*values)[index], function,
                  {.argument = part.getOrigArgIndex(),
                   .value = nameOf(function.getFunction().getArg(part.getOrigArgIndex()))},
                  lowerings->formals);
  }
  return result;
}

CGLENS_VIRTUAL_PROBE(lowerCall, ArgumentNumbers, &llvm::TargetLowering::LowerCall, SDValue,
                     const llvm::TargetLowering *lowering, Call *call, void *results) {
  Lowerings *lowerings = call->CB != nullptr ? loweringsOf(call->DAG) : nullptr;
  if (lowerings == nullptr)
    return lowerCall(lowering, call, results);
  const CallWatcher watcher(*call);
  const auto *global = llvm::dyn_cast<llvm::GlobalAddressSDNode>(call->Callee);
  const auto *symbol = llvm::dyn_cast<llvm::ExternalSymbolSDNode>(call->Callee);
  std::string callee = global != nullptr   ? global->getGlobal()->getName().str()
                       : symbol != nullptr ? symbol->getSymbol()
                                           : "";
  const SDValue result = lowerCall(lowering, call, results);
  lowerings->calls[call->CB->getParent()].push_back(
      {.callee = std::move(callee), .arguments = watcher.passages()});
  return result;
}

void probeLowering(const llvm::TargetLowering &lowering) {
  lowerFormals.attach(lowering);
  lowerCall.attach(lowering);
}

} // namespace cglens::record
