#include "engine/analysis/lineage.h"

#include "engine/analysis/variables/linear_code.h"
#include "engine/replay/ledger.h"

#include <span>
#include <utility>

namespace cglens::analysis {
namespace {

using replay::Ledger;
using trace::Instruction;
using trace::InstructionId;

struct Parent {
  InstructionId id;
  bool inferred = false;
};

bool mayReplace(const Instruction &made, const Instruction &gone) {
  constexpr std::uint16_t Role = Instruction::Call | Instruction::Return | Instruction::Branch |
                                 Instruction::MayStore | Instruction::Debug | Instruction::Meta;
  return resultOf(made) == resultOf(gone) &&
         (resultOf(made) ||
          ((made.flags & Role) == (gone.flags & Role) && (made.flags & Role) != 0 &&
           made.location == gone.location && made.debugValue == gone.debugValue));
}

class Tracer {
public:
  explicit Tracer(const replay::Timeline &timeline)
      : timeline_(timeline), ledger_(timeline.derived<Ledger>()) {}

  void addAncestors(InstructionId id) {
    const Instruction &first = *ledger_[id].versions.front().instruction;
    if (ledger_.find(first.emittedFrom) != nullptr)
      return addNode(first.emittedFrom);
    if (const Parent parent = parentOf(id); parent.id && parent.id < id) {
      addAncestors(parent.id);
      lineage_.before.push_back(entryOf(parent.id, parent.inferred));
    }
  }

  void addNode(trace::NodeId id) {
    const Ledger::NodeLife &node = *ledger_.find(id);
    if (node.last->irInstruction.index() < ledger_.instructions().size())
      lineage_.before.push_back(entryOf(node.last->irInstruction, false));
    lineage_.before.push_back({node.created, "the node " + node.last->opcode});
  }

  template <class Test> void addMade(Test isChild) {
    for (const Ledger::InstructionLife &life : ledger_.instructions())
      if (const Instruction &made = *life.versions.front().instruction; isChild(made))
        addDescendant({made.id});
  }

  void addDescendants(InstructionId id) {
    for (const trace::Assembly &one : timeline_.function().assembly)
      if (one.instruction == id)
        lineage_.assembly.push_back(one.text);
    addMade([&](const Instruction &made) {
      return made.id > id && (made.clonedFrom == id || ledger_.irOrigin(made) == id);
    });
    const auto erased = ledger_[id].erased;
    for (const Ledger::InstructionLife &life :
         std::span(ledger_.instructions()).subspan(id.index() + 1))
      if (erased && timeline_[life.created()].pass == timeline_[*erased].pass &&
          life.firstBlock == ledger_[id].lastBlock && !life.last().clonedFrom)
        if (const Parent parent = parentOf(life.last().id); parent.id == id)
          addDescendant({life.last().id, parent.inferred});
  }

  Lineage take() { return std::move(lineage_); }

private:
  /// Selection makes a block's PHIs without nodes, in the order of the IR's.
  InstructionId irPhiOf(InstructionId id) const {
    const replay::State state = timeline_.stateAfter(ledger_[id].created());
    const trace::BlockId block = state.blockOf(id);
    if (!block || !state.has(state[block].header->irBlock) || !state.facts.ssa ||
        timeline_[ledger_[id].created()].pass !=
            timeline_[historyOf(timeline_, block).front().step].pass)
      return {};
    const auto phisOf = [&](trace::BlockId of) {
      std::vector<InstructionId> phis;
      std::ranges::copy_if(state[of].code, std::back_inserter(phis),
                           [&](InstructionId one) { return state[one].is(Instruction::Phi); });
      return phis;
    };
    const std::vector<InstructionId> made = phisOf(block);
    const std::vector<InstructionId> given = phisOf(state[block].header->irBlock);
    return made.size() == given.size()
               ? given[static_cast<std::size_t>(std::ranges::find(made, id) - made.begin())]
               : InstructionId();
  }

  Parent parentOf(InstructionId id) const {
    const Ledger::InstructionLife &life = ledger_[id];
    const Instruction &made = *life.versions.front().instruction;
    const trace::Step &step = timeline_[life.created()];
    if (made.clonedFrom)
      return {made.clonedFrom};
    if (const auto *fold = step.as<trace::event::RegFold>();
        fold != nullptr && fold->instruction == id)
      return {fold->original};
    if (const InstructionId phi = made.is(Instruction::Phi) ? irPhiOf(id) : InstructionId())
      return {phi, true};
    Parent parent{.inferred = true};
    for (const InstructionId gone : ledger_.erasedByPassOf(life.created()))
      if (gone < id && ledger_[gone].lastBlock == life.firstBlock &&
          mayReplace(made, ledger_[gone].last()) && std::exchange(parent.id, gone))
        return {}; // Better none than a guess between two.
    return parent;
  }

  replay::Happening entryOf(InstructionId id, bool inferred) const {
    const replay::State state = timeline_.stateAfter(ledger_[id].created());
    return {ledger_[id].created(), replay::Names(state, timeline_.subtarget(state)).text(id) +
                                       (inferred ? " (inferred)" : "")};
  }

  void addDescendant(Parent child) {
    constexpr std::size_t Most = 40;
    if (lineage_.after.size() >= Most)
      return;
    lineage_.after.push_back(entryOf(child.id, child.inferred));
    addDescendants(child.id);
  }

  const replay::Timeline &timeline_;
  const Ledger &ledger_;
  Lineage lineage_;
};

} // namespace

Lineage lineageOf(const replay::Timeline &timeline, InstructionId id) {
  Tracer tracer(timeline);
  tracer.addAncestors(id);
  tracer.addDescendants(id);
  return tracer.take();
}

Lineage lineageOf(const replay::Timeline &timeline, trace::NodeId id) {
  Tracer tracer(timeline);
  tracer.addNode(id);
  tracer.addMade([&](const Instruction &made) { return made.emittedFrom == id; });
  Lineage lineage = tracer.take();
  lineage.before.pop_back();
  return lineage;
}

Lineage lineageOf(const replay::Timeline &timeline, trace::BlockId id) {
  Lineage lineage;
  const replay::State end = timeline.stateAfter(timeline.last());
  const auto origin = [&](trace::BlockId block) {
    const std::vector<replay::Happening> history = historyOf(timeline, block);
    return history.empty() ? replay::Happening{0, "a block that came and went within a step"}
                           : history.front();
  };
  if (const trace::BlockId ir = end[id].header->irBlock; ir.index() < end.blocks.size())
    lineage.before.push_back(origin(ir));
  for (const replay::BlockState &block : end.blocks)
    if (block.header->irBlock == id)
      lineage.after.push_back(origin(block.header->id));
  for (const trace::Assembly &one : timeline.function().assembly)
    if (const trace::BlockId block = end.blockOf(one.instruction);
        block == id || (block && end[block].header->irBlock == id))
      lineage.assembly.push_back(one.text);
  return lineage;
}

Lineage lineageOf(const replay::Timeline &timeline, Value value) {
  if (value.kind == Value::Kind::Instruction)
    return lineageOf(timeline, InstructionId(value.number));
  for (const Ledger::InstructionLife &life : timeline.derived<Ledger>().instructions())
    for (const Ledger::Version &version : life.versions)
      if (value.kind == Value::Kind::Virtual && resultOf(*version.instruction) == value)
        return lineageOf(timeline, life.last().id);
  return {};
}

} // namespace cglens::analysis
