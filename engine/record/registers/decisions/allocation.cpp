#include "engine/record/registers/decisions/allocation.h"

#include "engine/record/probes/features.h"

#include <llvm/CodeGen/CalcSpillWeights.h>
#include <llvm/CodeGen/MachineBlockFrequencyInfo.h>
#include <llvm/CodeGen/MachineLoopInfo.h>

namespace cglens::record {
namespace {

using trace::Decision;
using trace::PhysicalRegister;

CGLENS_CHECK(knownRules, Decisions) {
  return LLVM_VERSION_MAJOR == 22
             ? ""
             : "it is told by rules that have not been held against LLVM " LLVM_VERSION_STRING "'s";
}

GreedyMembers *findGreedyMembers(const Allocation &allocation) {
  constexpr std::size_t MostWords = 256; // The object is some ten times as large.
  auto *words = static_cast<const void **>(allocation.allocator);
  const void **found = std::find(words, words + MostWords, allocation.spiller);
  auto *members = reinterpret_cast<GreedyMembers *>(found);
  return found != words + MostWords && members->weigher == allocation.weigher && members->extra &&
                 members->extra->nextCascade == 1 && members->evictionAdvisor != nullptr &&
                 members->priorityAdvisor != nullptr
             ? members
             : nullptr;
}

trace::BlockWeights weightsOf(const Allocation &allocation, MachineShadow &code) {
  trace::BlockWeights all;
  for (const llvm::MachineBasicBlock &block : code.function()) {
    const llvm::MachineLoop *loop = allocation.weigher->Loops.getLoopFor(&block);
    all.blocks.push_back({code.idOf(&block),
                          allocation.relative(allocation.weigher->MBFI.getBlockFreq(&block)),
                          loop != nullptr && loop->isLoopExiting(&block)});
  }
  return all;
}

/// The copies that would stay if the range had `physical`. Absent if some copy is of a part of it.
std::optional<float> costOfCopies(const Allocation &allocation, llvm::Register reg,
                                  PhysicalRegister physical) {
  const llvm::VirtRegMap &homes = allocation.weigher->VRM;
  float cost = 0;
  for (const llvm::MachineOperand &operand : homes.getRegInfo().reg_nodbg_operands(reg)) {
    const llvm::MachineInstr &copy = *operand.getParent();
    if (!copy.isCopy() || operand.isImplicit())
      continue;
    if (!copy.isFullCopy())
      return std::nullopt;
    const llvm::Register other = copy.getOperand(operand.isDef() ? 1 : 0).getReg();
    if (const unsigned place = other.isVirtual() ? homes.getPhys(other).id() : other.id();
        other != reg && place != 0 && place != physical)
      cost += allocation.relative(allocation.weigher->MBFI.getBlockFreq(copy.getParent()));
  }
  return cost;
}

} // namespace

Allocation *Allocation::active() {
  auto *allocation = Recording::state<Allocation>();
  return allocation != nullptr && allocation->allocator != nullptr && isOn(Feature::Decisions)
             ? allocation
             : nullptr;
}

void beginAllocation(FunctionRecording &recording, void *allocator, bool isGreedy) {
  auto &allocation = recording.state<Allocation>();
  if (!isOn(Feature::Decisions) || allocation.weigher == nullptr)
    return;
  allocation.allocator = allocator;
  if (isGreedy) {
    allocation.greedy = findGreedyMembers(allocation);
    if (allocation.greedy == nullptr)
      return turnOff(Feature::Decisions, "LLVM " LLVM_VERSION_STRING
                                         " lays RAGreedy out in a way that cglens does not know");
    probeEvictionAdvisor(*allocation.greedy->evictionAdvisor);
    probePriorityAdvisor(*allocation.greedy->priorityAdvisor);
  }
  recording.add(weightsOf(allocation, recording.machine()));
}

Turn *Allocation::turnOf(const llvm::LiveInterval *range) {
  const auto found = std::ranges::find(turns.rbegin(), turns.rend(), range, &Turn::range);
  return found != turns.rend() ? &*found : nullptr;
}

std::optional<Decision> Allocation::decision() const {
  return turns.empty() ? std::nullopt : std::optional(turns.back().decision);
}

float Allocation::relative(llvm::BlockFrequency frequency) const {
  return static_cast<float>(static_cast<double>(frequency.getFrequency()) /
                            static_cast<double>(weigher->MBFI.getEntryFreq().getFrequency()));
}

llvm::LiveIntervals &Allocation::intervals() const { return weigher->LIS; }

Decision Allocation::describe(const llvm::LiveInterval &range) const {
  const llvm::Register reg = range.reg();
  Decision made{.reg = virtualOf(reg),
                .registerClass = Recording::editing()->classes().nameOf(
                    *weigher->MF.getRegInfo().getRegClass(reg), weigher->MF),
                .weight = range.weight()};
  // LLVM's stages are numbered as ours, but that its first is for a range not yet in the queue.
  if (greedy != nullptr && greedy->extra && greedy->extra->ranges.inBounds(reg))
    made.stage = static_cast<trace::RangeStage>(std::min<std::uint32_t>(
        greedy->extra->ranges[reg].stage, static_cast<std::uint32_t>(trace::RangeStage::Last)));
  if (const auto found = priorities.find(reg); found != priorities.end())
    made.priority = found->second;
  if (const auto found = weighings.find(reg);
      found != weighings.end() &&
      llvm::normalizeSpillWeight(found->second.sum, found->second.size, 0) == range.weight())
    made.weighing = found->second;
  return made;
}

std::optional<Decision> Allocation::explainAssignment(llvm::Register reg,
                                                      PhysicalRegister physical) {
  asked = {};
  const llvm::LiveInterval &range = intervals().getInterval(reg);
  const bool restoring = displaced.lookup(reg) == physical;
  if (Turn *turn = turnOf(&range); turn != nullptr && !restoring) {
    turn->evicting = {};
    Decision made = turn->decision;
    if (seeker == nullptr)
      turns.clear();
    return made;
  }
  Decision made = describe(range);
  made.candidates = {{physical}};
  made.occasion = restoring    ? Decision::Occasion::Restoring
                  : cleaningUp ? Decision::Occasion::Inheritance
                               : Decision::Occasion::CopyRepair;
  if (made.occasion != Decision::Occasion::CopyRepair)
    return made;
  const std::optional<float> former = costOfCopies(*this, reg, givenUp);
  if (const std::optional<float> now = costOfCopies(*this, reg, physical); former && now)
    made.costs = {{trace::CostComparison::Yardstick::FormerCopies, *former, {{physical, *now}}}};
  return made;
}

Turn *Allocation::evictorOf(const llvm::LiveInterval &range, PhysicalRegister physical) {
  if (seeker == nullptr || turns.empty())
    return nullptr;
  if (greedy == nullptr || turns.back().evicting != 0)
    return &turns.back();
  // A last chance clears the register that it has just looked at. Undoing it begins with the
  // range whose chance it was.
  const auto [turn, wanted] = asked;
  trace::Candidate *candidate = turn != nullptr ? turn->candidate(wanted) : nullptr;
  if (candidate == nullptr || candidate->obstacle != trace::Hindrance::Range || &range == seeker ||
      (turnOf(&range) != nullptr && displaced.contains(range.reg()))) {
    asked = {};
    return nullptr;
  }
  candidate->rule = trace::EvictionRule::Recoloured;
  candidate->ruledBy.reset();
  displaced[range.reg()] = physical;
  return turn;
}

} // namespace cglens::record
