#include "engine/record/scheduling/edge_origins.h"

#include "engine/record/probes/pass_hook.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/scheduling/machine_region.h"

#include <llvm/CodeGen/MachinePipeliner.h>
#include <llvm/CodeGen/MachineScheduler.h>

namespace cglens::record {
namespace {

using llvm::MachineInstr;
using trace::MemoryTie;
using Mutations = std::vector<std::unique_ptr<llvm::ScheduleDAGMutation>>;

/// What makes an instruction a barrier to every access.
MemoryTie barrierIn(const MachineInstr &instruction) {
  if (instruction.isCall())
    return MemoryTie::Call;
  if (instruction.hasUnmodeledSideEffects())
    return MemoryTie::SideEffects;
  if (instruction.hasOrderedMemoryRef() && !instruction.isDereferenceableInvariantLoad())
    return instruction.memoperands_empty() ? MemoryTie::Undescribed : MemoryTie::Ordered;
  return MemoryTie::None;
}

MemoryTie tieOfAccesses(const MachineInstr &first, const MachineInstr &second, bool analysed) {
  if (first.memoperands_empty() || second.memoperands_empty())
    return MemoryTie::Undescribed;
  if (!first.hasOneMemOperand() || !second.hasOneMemOperand())
    return MemoryTie::Unknown;
  const llvm::MachineMemOperand &one = *first.memoperands().front();
  const llvm::MachineMemOperand &other = *second.memoperands().front();
  if (one.getOpaqueValue() != nullptr && one.getOpaqueValue() == other.getOpaqueValue())
    return MemoryTie::SameObject;
  if (!analysed)
    return MemoryTie::NoAnalysis;
  return one.getValue() == nullptr || other.getValue() == nullptr ? MemoryTie::NoValue
                                                                  : MemoryTie::MayAlias;
}

MemoryTie tieOf(const llvm::SDep &edge, const MachineInstr &second,
                const llvm::ScheduleDAGInstrs &dag) {
  if (!edge.isNormalMemoryOrBarrier())
    return MemoryTie::None;
  const MachineInstr &first = *edge.getSUnit()->getInstr();
  if (edge.isNormalMemory())
    return tieOfAccesses(first, second, static_cast<bool>(dag.AAForDep));
  for (const MachineInstr *end : {&first, &second})
    if (const MemoryTie tie = barrierIn(*end); tie != MemoryTie::None)
      return tie;
  if (first.mayRaiseFPException() || second.mayRaiseFPException())
    return MemoryTie::FpException;
  if (!first.mayLoadOrStore() || !second.mayLoadOrStore())
    return MemoryTie::None;
  return ifKindOf<const llvm::SwingSchedulerDAG>(dag) != nullptr ? MemoryTie::AcrossIterations
                                                                 : MemoryTie::Unknown;
}

CGLENS_VIRTUAL_PROBE(mutate, Mutations, &llvm::ScheduleDAGMutation::apply, void,
                     llvm::ScheduleDAGMutation *mutation, llvm::ScheduleDAGInstrs *dag) {
  MachineRegion *region = MachineRegion::active();
  if (region != nullptr)
    region->origins().setMutation(DynamicClass(*mutation));
  mutate(mutation, dag);
  if (region != nullptr)
    region->origins().setMutation(std::nullopt);
}

void attachTo(const Mutations &mutations) {
  for (const auto &mutation : mutations)
    if (mutation)
      mutate.attach(*mutation);
}

// post-RA-sched keeps its list in a class that no header declares.
CGLENS_VIRTUAL_PROBE(listMutations, Mutations, &llvm::TargetSubtargetInfo::getPostRAMutations, void,
                     const llvm::TargetSubtargetInfo *target, Mutations *mutations) {
  listMutations(target, mutations);
  attachTo(*mutations);
}

const PassHook BeforePostRa("post-RA-sched", [](FunctionRecording &recording) {
  listMutations.attach(recording.machine().function().getSubtarget());
});

} // namespace

void EdgeOrigins::added(const llvm::SUnit &unit, const llvm::SDep &edge) {
  if (!running_ || unit.isBoundaryNode())
    return;
  const std::string name = running_->shortName();
  if (!llvm::is_contained(mutations_, name))
    mutations_.push_back(name);
  added_[&unit].emplace_back(edge, llvm::find(mutations_, name) - mutations_.begin() + 1);
}

void EdgeOrigins::annotate(trace::Unit &described, const llvm::SUnit &unit,
                           const llvm::ScheduleDAGInstrs &dag) const {
  const auto own = added_.find(&unit);
  auto pred = described.preds.begin();
  for (const llvm::SDep &edge : unit.Preds) {
    if (edge.getSUnit()->isBoundaryNode())
      continue;
    if (own != added_.end())
      for (const auto &[added, mutation] : own->second)
        if (added.overlaps(edge))
          pred->mutation = mutation;
    if (pred->mutation == 0)
      pred->tie = tieOf(edge, *unit.getInstr(), dag);
    ++pred;
  }
}

void probeMutations(llvm::ScheduleDAGInstrs &dag) {
  if (const auto *scheduler = ifKindOf<const llvm::ScheduleDAGMI>(dag))
    attachTo(scheduler->Mutations);
  else if (const auto *pipeliner = ifKindOf<const llvm::SwingSchedulerDAG>(dag))
    attachTo(pipeliner->Mutations);
}

} // namespace cglens::record
