#include "engine/replay/ledger.h"

namespace cglens::replay {

Ledger::Ledger(const Timeline &timeline) : timeline_(timeline) {
  State state;
  std::vector<InstructionId> touched;
  for (StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    if (step.dag) {
      for (const trace::Node &version : step.dag->nodes)
        if (version.id.index() == nodes_.size())
          nodes_.push_back({&version, &version, index});
        else
          nodes_[version.id.index()].last = &version;
      for (const NodeId id : step.dag->erased)
        nodes_[id.index()].erased = index;
    }
    if (!step.code)
      continue;

    touched.clear();
    for (const auto &[block, splice] : step.code->splices) {
      touched.insert(touched.end(), splice.inserted.begin(), splice.inserted.end());
      // An earlier splice of this step may have made the block longer.
      if (block.index() < state.blocks.size() &&
          splice.at + splice.removed <= state[block].code.size())
        std::copy_n(state[block].code.begin() + splice.at, splice.removed,
                    std::back_inserter(touched));
    }
    state.apply(*step.code);
    instructions_.resize(state.instructions.size());
    for (const trace::Instruction &version : step.code->instructions)
      instructions_[version.id.index()].versions.push_back({index, &version});
    for (const InstructionId id : touched) {
      InstructionLife &life = instructions_[id.index()];
      life.erased = state.has(id) ? std::nullopt : std::optional(index);
      if (state.has(id))
        life.lastBlock = state.blockOf(id);
      if (!life.firstBlock)
        life.firstBlock = life.lastBlock;
    }
  }
  for (const InstructionLife &life : instructions_)
    if (life.erased)
      erasures_.emplace_back(*life.erased, life.last().id);
  std::ranges::sort(erasures_);
  instructions_.shrink_to_fit();
  nodes_.shrink_to_fit();
}

InstructionId Ledger::irOrigin(const trace::Instruction &instruction) const {
  const NodeLife *node = find(instruction.emittedFrom);
  return node != nullptr && node->last->irInstruction.index() < instructions_.size()
             ? node->last->irInstruction
             : InstructionId();
}

std::vector<InstructionId> Ledger::erasedByPassOf(StepIndex step) const {
  const StepIndex pass = timeline_.outermost(step);
  std::vector<InstructionId> erased;
  for (auto one =
           std::ranges::lower_bound(erasures_, std::pair(timeline_.first(pass), InstructionId()));
       one != erasures_.end() && one->first <= pass; ++one)
    erased.push_back(one->second);
  return erased;
}

} // namespace cglens::replay
