#include "engine/analysis/why/selection_causes.h"

#include "engine/analysis/selection/generic_steps.h"
#include "engine/replay/ledger.h"

#include <fmt/format.h>

#include <ranges>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Ledger;
using replay::StepIndex;
using trace::InstructionId;
using trace::NodeId;
using Chain = std::vector<Cause>;

constexpr std::size_t MostRules = 12;

/// The rewrite made the node or changed it, and did not just fold another into one that was there.
bool shapes(const trace::Step &step, NodeId node) {
  return step.dag && std::ranges::count(step.dag->nodes, node, &trace::Node::id) > 0;
}

Chain fromDag(const replay::Timeline &timeline, InstructionId id) {
  const Ledger &ledger = timeline.derived<Ledger>();
  const trace::Instruction &made = *ledger[id].versions.front().instruction;
  Chain chain = causesOf(timeline, made.emittedFrom, ledger[id].created());
  // Emission adds copies of its own round a node's instruction.
  if (const trace::Node &last = *ledger.find(made.emittedFrom)->last;
      made.is(trace::Instruction::Copy) && last.selected && last.opcode != made.opcode)
    chain.insert(chain.begin(), {ledger[id].created(),
                                 format("It is a copy that comes with {}.", last.opcode), id});
  return chain;
}

/// Each step works on one instruction, in place or by making others.
Chain fromGeneric(const replay::Timeline &timeline, InstructionId id) {
  const Ledger &ledger = timeline.derived<Ledger>();
  Chain chain;
  for (StepIndex last = timeline.size(); chain.size() < MostRules;) {
    const Ledger::InstructionLife &life = ledger[id];
    const trace::Step &birth = timeline[life.created()];
    for (std::size_t index = life.versions.size(); index-- > 1;) {
      const StepIndex step = life.versions[index].step;
      const bool recast =
          life.versions[index].instruction->opcode != life.versions[index - 1].instruction->opcode;
      if (step < last && workedOn(timeline[step]) == id &&
          (recast || timeline[step].as<event::GiselLegalize>() != nullptr))
        chain.push_back({step, {}, id});
    }
    const InstructionId original = life.versions.front().instruction->clonedFrom;
    const bool worked = birth.is(trace::Family::Gisel) || birth.is(trace::Family::Fastisel);
    if (worked)
      chain.push_back({life.created(), {}, id});
    // The localiser clones a constant before it is selected.
    const InstructionId parent = worked ? workedOn(birth) : chain.empty() ? id : original;
    if (startsFromIr(birth) || !parent || parent >= id)
      break;
    last = life.created();
    id = parent;
  }
  return chain;
}

} // namespace

Chain causesOf(const replay::Timeline &timeline, NodeId id, StepIndex last) {
  const Ledger &ledger = timeline.derived<Ledger>();
  Chain chain;
  for (StepIndex step = std::max(last, ledger.find(id)->created) + 1;
       step-- > 0 && chain.size() < MostRules;) {
    const trace::Step &one = timeline[step];
    const Ledger::NodeLife &life = *ledger.find(id);
    const auto *rewrite = one.as<event::DagRewrite>();
    if (rewrite != nullptr &&
        (step == life.created || (rewrite->replacement == id && shapes(one, id)))) {
      chain.push_back({step, {}, id});
      id = rewrite->replaced;
    } else if (step <= life.created) {
      const std::string &opcode = life.first->opcode;
      chain.push_back(
          {life.created,
           opcode == "CopyToReg" ? "It comes from a CopyToReg, which hands a value to a call, the "
                                   "caller or another block."
           : opcode == "CopyFromReg"
               ? "It comes from a CopyFromReg, which takes an argument, a result or a value of "
                 "another block."
               : format("It comes from the node {}, which this step makes.", opcode),
           id});
      break;
    }
  }
  return chain;
}

Chain selectionOf(const replay::Timeline &timeline, InstructionId id) {
  const Ledger &ledger = timeline.derived<Ledger>();
  return ledger.find(ledger[id].versions.front().instruction->emittedFrom) != nullptr
             ? fromDag(timeline, id)
             : fromGeneric(timeline, id);
}

} // namespace cglens::analysis
