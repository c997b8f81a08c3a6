#include "engine/lab/registers/llvm_allocation.h"

#include "engine/analysis/registers/range_index.h"
#include "engine/analysis/registers/spill_report.h"

namespace cglens::lab {

namespace {

void addSpillCode(SpillScore &score, const std::set<std::int64_t> &slots,
                  const replay::State &state, const analysis::RangeIndex &index) {
  using analysis::SpillCounts;
  for (const trace::BlockId block : state.layout(trace::Level::Machine))
    for (const trace::InstructionId id : state[block].code)
      if (const analysis::SpillCounter counter = analysis::counterOf(state[id], slots)) {
        const bool stores =
            counter == &SpillCounts::spills || counter == &SpillCounts::foldedSpills;
        ++(stores ? score.stores : score.reloads);
        const trace::BlockWeight *weight = index.weightOf(block);
        score.cost += weight != nullptr ? weight->frequency : 1;
      }
}

} // namespace

LlvmAllocation::LlvmAllocation(const InterferenceGraph &graph, const replay::Timeline &timeline)
    : fates(graph.ranges.size()) {
  namespace event = trace::event;
  std::map<trace::VirtualRegister, Fate *> roots;
  for (std::size_t index = 0; index < fates.size(); ++index)
    roots[graph.ranges[index].reg] = &fates[index];
  /// False if the step is of another kind, or about a range of another bank.
  const auto follow = [&](const auto *step, bool Fate::*flag) {
    const auto root = step != nullptr ? roots.find(step->reg) : roots.end();
    if (root == roots.end())
      return false;
    root->second->*flag = true;
    for (const trace::VirtualRegister part : step->registers)
      roots[part] = root->second;
    return true;
  };
  std::set<std::int64_t> slots;
  for (replay::StepIndex index = timeline.first(graph.pass); index < graph.pass; ++index) {
    const trace::Step &step = timeline[index];
    follow(step.as<event::RegSplit>(), &Fate::split);
    follow(step.as<event::RegSeparate>(), &Fate::split);
    follow(step.as<event::RegSpillAvoided>(), &Fate::avoided);
    if (const auto *spill = step.as<event::RegSpill>(); follow(spill, &Fate::spilled))
      slots.insert(spill->stackSlot);
  }

  const replay::State after = timeline.stateAfter(graph.pass);
  for (std::size_t index = 0; index < fates.size(); ++index) {
    Fate &fate = fates[index];
    if (const auto home = after.liveness.homes.find(graph.ranges[index].reg);
        home != after.liveness.homes.end() && !fate.split && !fate.spilled && !fate.avoided)
      fate.reg = home->second->physical;
    score.spilled += fate.spilled ? 1 : 0;
  }
  addSpillCode(score, slots, after, timeline.derived<analysis::RangeIndex>());
}

} // namespace cglens::lab
