#include "engine/record/scheduling/dag_emission.h"

#include "engine/record/scheduling/describe_unit.h"

namespace cglens::record {

using trace::event::Placement;

DagEmission::DagEmission(FunctionRecording &function, const DagShadow &dag,
                         const ScheduleDAGSDNodes &scheduler)
    : function_(function), machine_(function.machine(scheduler.MF)), dag_(dag) {
  model_.init(&scheduler.MF.getSubtarget());
  for (const llvm::SUnit *unit : scheduler.sequence) {
    if (unit == nullptr)
      continue;
    const std::size_t first = turns_.size();
    turns_.push_back({numberOf(*unit), unit->getNode()});
    while (turns_.back().node != nullptr && turns_.back().node->getGluedNode() != nullptr)
      turns_.push_back({numberOf(*unit), turns_.back().node->getGluedNode()});
    std::reverse(turns_.begin() + static_cast<std::ptrdiff_t>(first), turns_.end());
  }
}

void DagEmission::beginNode(const llvm::SDNode *node) {
  flush();
  // A copy is emitted by a call that no probe sees, so it shows only now.
  for (; next_ < turns_.size() && turns_[next_].node == nullptr; ++next_) {
    auto edits = function_.takeEdits(Scrutiny::NewOnly);
    function_.write({.event = trace::event::SchedEmit{turns_[next_].unit},
                     .sighting = trace::Sighting::Together,
                     .code = std::move(edits)});
  }
  current_ = {.node = dag_.idOf(node)};
  if (next_ < turns_.size() && turns_[next_].node == node)
    current_.unit = turns_[next_++].unit;
  machine_.setEmitting(current_.node);
  latest_ = node;
  begun_ = true;
}

// Beside the node's own instruction there may be copies, into and out of the classes that it needs.
std::uint32_t DagEmission::latencyOfLatest() const {
  const llvm::MachineInstr *own = nullptr;
  for (const llvm::MachineInstr *made : machine_.emitted())
    if (made->getParent() != nullptr && (own == nullptr || own->isCopy() || own->isImplicitDef()))
      own = made;
  return own != nullptr ? model_.computeInstrLatency(own) : 0;
}

void DagEmission::endNode() {
  current_.latency = latencyOfLatest();
  machine_.setEmitting({});
  function_.write({.event = current_, .code = function_.takeEdits(Scrutiny::NewOnly)});
}

void DagEmission::madeDebugValue(const llvm::SDDbgValue *value,
                                 const llvm::MachineInstr *instruction) {
  const llvm::SelectionDAG &dag = dag_.DAG;
  if (latest_ != nullptr && !llvm::is_contained(dag.GetDbgValues(latest_), value))
    latest_ = nullptr;
  unwritten_ = instruction;
  placement_ = !begun_              ? Placement::ByvalParameter
               : latest_ != nullptr ? Placement::AfterNode
                                    : Placement::SourceOrder;
}

// The values that come after every instruction in the source are inserted together, at the end.
void DagEmission::flush() {
  if (unwritten_ == nullptr || unwritten_->getParent() == nullptr)
    return;
  const llvm::MachineInstr *value = std::exchange(unwritten_, nullptr);
  const llvm::MachineBasicBlock &block = *value->getParent();
  const auto next = llvm::skipDebugInstructionsForward(value->getIterator(), block.instr_end());
  if (placement_ == Placement::SourceOrder && (next == block.instr_end() || next->isTerminator()))
    placement_ = Placement::BeforeTerminator;
  function_.write({.event = trace::event::SchedDebugValue{placement_},
                   .sighting = trace::Sighting::Derived,
                   .code = function_.takeEdits(Scrutiny::NewOnly)});
}

} // namespace cglens::record
