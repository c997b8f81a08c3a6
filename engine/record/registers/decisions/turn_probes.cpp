// The start of a range's turn: its weight and priority, and each register that LLVM looks at.
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/registers/decisions/obstacles.h"

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/CodeGen/CalcSpillWeights.h>
#include <llvm/CodeGen/RegAllocPriorityAdvisor.h>
#include <llvm/CodeGen/RegisterClassInfo.h>

namespace cglens::record {
namespace {

using trace::EvictionRule;

/// LLVM asks a range for its size just before it divides by that.
constinit const llvm::LiveInterval *lastSized = nullptr;

/// The basic allocator spills the holders of the first register where none outweighs the seeker,
/// unless some register is free.
void judgeAsBasic(const Allocation &allocation, Turn &turn) {
  std::vector<trace::Candidate> &all = turn.decision.candidates;
  trace::Candidate &last = all.back();
  if (last.obstacle == trace::Hindrance::None)
    for (trace::Candidate &one : all)
      one.rule = EvictionRule::NotAsked, one.ruledBy.reset();
  if (last.obstacle != trace::Hindrance::Range ||
      std::ranges::count(all, EvictionRule::Lighter, &trace::Candidate::rule) > 0)
    return;
  const llvm::LiveInterval *heaviest = nullptr;
  for (const llvm::MCRegUnit unit :
       allocation.matrix->TRI->regunits(llvm::MCRegister(last.physical)))
    for (const llvm::LiveInterval *holder : holdersOf(allocation, *turn.range, unit, ~0U))
      if (heaviest == nullptr || holder->weight() > heaviest->weight())
        heaviest = holder;
  if (heaviest == nullptr)
    return;
  last.rule = !heaviest->isSpillable()                    ? EvictionRule::SpillProduct
              : heaviest->weight() > turn.range->weight() ? EvictionRule::Heavier
                                                          : EvictionRule::Lighter;
  last.ruledBy = virtualOf(heaviest->reg());
}

void beginTurn(Allocation &allocation, llvm::Register reg, const AllocationOrder &order) {
  const llvm::TargetRegisterClass *members = allocation.weigher->MF.getRegInfo().getRegClass(reg);
  if (order.order.data() != allocation.classes->getOrder(members).data())
    return turnOff(Feature::Decisions, "LLVM " LLVM_VERSION_STRING " lays AllocationOrder out in a "
                                       "way that cglens does not know");
  const llvm::LiveInterval &range = allocation.intervals().getInterval(reg);
  trace::Decision decision = allocation.describe(range);
  for (const llvm::MCPhysReg hint : order.hints)
    decision.hints.emplace_back(hint);
  decision.choices =
      static_cast<std::uint32_t>(order.limit == 0 ? order.hints.size() : order.order.size());
  if (!allocation.turns.empty())
    decision.occasion = trace::Decision::Occasion::Recolouring;
  allocation.turns.push_back({&range, std::move(decision)});
}

} // namespace

CGLENS_PROBE(sizeOfRange, "_ZNK4llvm12LiveInterval7getSizeEv", unsigned,
             const llvm::LiveInterval *range) {
  lastSized = range;
  return sizeOfRange(range);
}

CGLENS_VIRTUAL_PROBE(normalise, Decisions, &llvm::VirtRegAuxInfo::normalize, float,
                     llvm::VirtRegAuxInfo *weigher, float sum, unsigned size, unsigned count) {
  const llvm::LiveInterval *range = std::exchange(lastSized, nullptr);
  if (auto *allocation = Recording::state<Allocation>(); allocation != nullptr && range != nullptr)
    allocation->weighings[range->reg()] = {
        sum, size,
        llvm::VirtRegAuxInfo::isRematerializable(*range, weigher->LIS, weigher->VRM,
                                                 weigher->MF.getRegInfo(),
                                                 *weigher->MF.getSubtarget().getInstrInfo())};
  return normalise(weigher, sum, size, count);
}

CGLENS_PROBE(weighAll, "_ZN4llvm14VirtRegAuxInfo29calculateSpillWeightsAndHintsEv", void,
             llvm::VirtRegAuxInfo *weigher) {
  normalise.attach(*weigher);
  weighAll(weigher);
}

CGLENS_VIRTUAL_PROBE(prioritise, Decisions, &llvm::RegAllocPriorityAdvisor::getPriority, unsigned,
                     const llvm::RegAllocPriorityAdvisor *advisor,
                     const llvm::LiveInterval *range) {
  const unsigned priority = prioritise(advisor, range);
  if (Allocation *allocation = Allocation::active())
    allocation->priorities[range->reg()] = priority;
  return priority;
}

void probePriorityAdvisor(const llvm::RegAllocPriorityAdvisor &advisor) {
  prioritise.attach(advisor);
}

CGLENS_PROBE(makeOrder,
             "_ZN4llvm15AllocationOrder6createENS_8RegisterERKNS_10VirtRegMapERKNS_"
             "17RegisterClassInfoEPKNS_13LiveRegMatrixE",
             AllocationOrder, llvm::Register reg, const void *homes,
             const llvm::RegisterClassInfo *classes, llvm::LiveRegMatrix *matrix) {
  AllocationOrder order = makeOrder(reg, homes, classes, matrix);
  if (Allocation *allocation = Allocation::active();
      allocation != nullptr && allocation->seeker != nullptr && !allocation->advising) {
    allocation->classes = classes;
    allocation->matrix = matrix;
    beginTurn(*allocation, reg, order);
  }
  return order;
}

CGLENS_PROBE(lookAtRegister,
             "_ZN4llvm13LiveRegMatrix17checkInterferenceERKNS_12LiveIntervalENS_10MCRegisterE",
             llvm::LiveRegMatrix::InterferenceKind, llvm::LiveRegMatrix *matrix,
             const llvm::LiveInterval *range, llvm::MCRegister physical) {
  const llvm::LiveRegMatrix::InterferenceKind kind = lookAtRegister(matrix, range, physical);
  Allocation *allocation = Allocation::active();
  Turn *turn =
      allocation != nullptr && allocation->seeker != nullptr ? allocation->turnOf(range) : nullptr;
  if (turn == nullptr)
    return kind;
  const trace::PhysicalRegister own(physical.id());
  allocation->asked = {turn, own};
  if (turn->candidate(own) != nullptr)
    return kind;
  turn->decision.candidates.push_back(describeCandidate(*allocation, *range, physical, kind));
  if (allocation->greedy == nullptr)
    judgeAsBasic(*allocation, *turn);
  return kind;
}

} // namespace cglens::record
#else
namespace cglens::record {
void probePriorityAdvisor(const llvm::RegAllocPriorityAdvisor &) {}
} // namespace cglens::record
#endif
