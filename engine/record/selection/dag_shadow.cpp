#include "engine/record/selection/dag_shadow.h"

#include "engine/record/probes/features.h"
#include "engine/record/probes/private_layouts.h"
#include "engine/record/selection/describe_node.h"

namespace cglens::record {

trace::NodeId DagShadow::idOf(const llvm::SDNode *node) const {
  const KnownNode *entry = byAddress_.lookup(node);
  return entry != nullptr ? entry->id : trace::NodeId();
}

DagShadow::KnownNode &DagShadow::known(const llvm::SDNode *node) {
  KnownNode *&entry = byAddress_[node];
  if (entry == nullptr)
    entry = &all_.emplace_back(KnownNode{node, 0, tables_.newNode()});
  return *entry;
}

trace::DagValue DagShadow::describe(const SDDbgValue &value) {
  using trace::OperandKind;
  trace::DagValue version{.number = static_cast<std::uint32_t>(values_.size()),
                          .value = tables_.debugValue(*value.variable, *value.expression,
                                                      value.location.get(), value.indirect),
                          .location = tables_.location(value.location.get())};
  for (const SDDbgOperand &operand : llvm::ArrayRef(value.operands, value.operandCount))
    if (operand.kind == SDDbgOperand::Node) {
      // The node of an invalid value is gone, and another may have its address.
      if (!value.invalid && !isDeleted(operand.node))
        version.nodes.push_back(known(operand.node).id);
    } else if (operand.kind == SDDbgOperand::FrameIndex) {
      version.others.push_back(
          {OperandKind::FrameIndex, static_cast<std::int32_t>(operand.number)});
    } else if (operand.kind == SDDbgOperand::VirtualRegister) {
      const llvm::Register reg(operand.number);
      version.others.push_back(
          reg.isVirtual() ? trace::Operand{OperandKind::VirtualRegister, reg.virtRegIndex()}
                          : trace::Operand{OperandKind::PhysicalRegister, reg.id()});
    } else if (llvm::isa<llvm::UndefValue>(operand.constant)) {
      version.others.push_back({OperandKind::Undefined});
    } else {
      version.others.push_back(
          {.kind = OperandKind::Constant,
           .text =
               spellingOf(*operand.constant, slots_.of(DAG.getMachineFunction().getFunction()))});
    }
  return version;
}

void DagShadow::readValues(trace::DagDelta &delta) {
  using Standing = trace::DagValue::Standing;
  for (const auto &[index, held] :
       llvm::enumerate(llvm::make_range(DAG.DbgBegin(), DAG.DbgEnd()))) {
    const auto &value = *reinterpret_cast<const SDDbgValue *>(held);
    const bool isNew = index == values_.size();
    if (isNew)
      values_.push_back(describe(value));
    const Standing standing = !value.invalid  ? Standing::Attached
                              : value.emitted ? Standing::Transferred
                                              : Standing::Orphaned;
    if (std::exchange(values_[index].standing, standing) != standing || isNew)
      delta.values.push_back(values_[index]);
  }
}

trace::NodeId DagShadow::identify(const llvm::SDNode *node) {
  KnownNode &entry = known(node);
  // It may be gone by the next read, which has to write every id that was given out.
  if (entry.fingerprint == 0) {
    entry.unread = std::make_unique<trace::Node>(trace::Node{entry.id});
    describeNode(*entry.unread, *node, DAG, slots_);
  }
  return entry.id;
}

void DagShadow::NodeInserted(llvm::SDNode *node) {
  forget(node);
  touch(node);
}

void DagShadow::forget(const llvm::SDNode *node) {
  if (const auto entry = byAddress_.find(node); entry != byAddress_.end()) {
    erased_.push_back(entry->second->id);
    entry->second->node = nullptr;
    byAddress_.erase(entry);
  }
}

void DagShadow::read(KnownNode &entry, trace::DagDelta &delta) {
  const llvm::SDNode &node = *entry.node;
  bool rewired = false;
  std::size_t count = 0;
  for (const llvm::SDValue operand : node.op_values()) {
    if (!operand || isDeleted(operand.getNode()))
      continue;
    if (count == entry.operands.size())
      entry.operands.emplace_back();
    auto &[used, result] = entry.operands[count++];
    if (used == nullptr || used->node != operand.getNode() || result != operand.getResNo()) {
      used = &known(operand.getNode());
      result = operand.getResNo();
      rewired = true;
    }
  }
  rewired |= count != entry.operands.size();
  entry.operands.resize(count);
  const std::uint64_t print = fingerprint(node).value();
  const bool changed = std::exchange(entry.fingerprint, print) != print;
  if (!changed && !rewired)
    return;

  trace::Node &version = delta.nodes.emplace_back();
  version.id = entry.id;
  version.operands.reserve(count);
  for (const auto &[used, result] : entry.operands)
    version.operands.push_back({used->id, result});
  if (!changed)
    return; // A short form.
  describeNode(version, node, DAG, slots_);
  version.location = tables_.location(node.getDebugLoc().get());
  // The builder counts from 1, and counts up before each instruction.
  if (const std::size_t order = node.getIROrder(); order >= 2 && order - 2 < visited_.size())
    version.irInstruction = visited_[order - 2];
}

std::optional<trace::DagDelta> DagShadow::finish(trace::DagDelta delta) {
  if (const llvm::SDNode *root = DAG.getRoot().getNode(); root != nullptr && !isDeleted(root))
    if (const trace::NodeId id = known(root).id; std::exchange(root_, id) != id)
      delta.root = id;
  // New nodes go last and in the order of their ids. Reading one can bring in more.
  delta.nodes.reserve(delta.nodes.size() + all_.size() - written_);
  for (; written_ < all_.size(); ++written_) {
    KnownNode &entry = all_[written_];
    if (entry.node != nullptr && isDeleted(entry.node))
      forget(entry.node);
    if (entry.node != nullptr)
      read(entry, delta);
    else
      delta.nodes.push_back(entry.unread ? std::move(*entry.unread) : trace::Node{entry.id});
  }
  touched_.clear();
  delta.opens = std::exchange(opens_, {});
  delta.erased = std::exchange(erased_, {});
  return delta.empty() ? std::nullopt : std::optional(std::move(delta));
}

std::optional<trace::DagDelta> DagShadow::readTouched() {
  trace::DagDelta delta;
  for (const llvm::SDNode *node : touched_)
    if (isDeleted(node))
      forget(node);
    else if (KnownNode &entry = known(node); entry.fingerprint != 0)
      read(entry, delta);
  return finish(std::move(delta));
}

std::optional<trace::DagDelta> DagShadow::readAll() {
  trace::DagDelta delta;
  for (const llvm::SDNode *node : touched_)
    if (!isDeleted(node))
      known(node);
  if (all_.empty())
    for (const llvm::SDNode &node : DAG.allnodes())
      known(&node);
  for (std::size_t index = 0; index < written_; ++index)
    if (KnownNode &entry = all_[index]; entry.node != nullptr && isDeleted(entry.node))
      forget(entry.node);
    else if (entry.node != nullptr)
      read(entry, delta);
  if (isOn(Feature::DagDebugValues))
    readValues(delta);
  return finish(std::move(delta));
}

} // namespace cglens::record
