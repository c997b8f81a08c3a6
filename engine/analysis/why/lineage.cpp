#include "engine/analysis/why/lineage.h"

#include "engine/analysis/selection/generic_steps.h"
#include "engine/analysis/variables/linear_code.h"
#include "engine/analysis/why/parentage.h"
#include "engine/replay/ledger.h"

#include "engine/analysis/emission/assembly_listing.h"
#include <span>
#include <utility>

namespace cglens::analysis {
namespace {

using replay::Ledger;
using trace::Instruction;
using trace::InstructionId;

class Genealogy {
public:
  explicit Genealogy(const replay::Timeline &timeline)
      : timeline_(timeline), ledger_(timeline.derived<Ledger>()) {}

  void addAncestors(InstructionId id) {
    const Instruction &first = *ledger_[id].versions.front().instruction;
    if (ledger_.find(first.emittedFrom) != nullptr)
      return addNode(first.emittedFrom);
    if (const Parent parent = parentOf(timeline_, id); parent.id && parent.id < id) {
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
    for (const AssemblyLine &one : timeline_.derived<AssemblyListing>().lines)
      if (one.instruction == id)
        lineage_.assembly.push_back(one.plain());
    addMade([&](const Instruction &made) {
      return made.id > id &&
             (made.clonedFrom == id || ledger_.irOrigin(made) == id || sourceOf(made) == id);
    });
    const auto erased = ledger_[id].erased;
    for (const Ledger::InstructionLife &life :
         std::span(ledger_.instructions()).subspan(id.index() + 1))
      if (erased && timeline_[life.created()].pass == timeline_[*erased].pass &&
          life.firstBlock == ledger_[id].lastBlock && !life.last().clonedFrom &&
          !sourceOf(life.last()))
        if (const Parent parent = parentOf(timeline_, life.last().id); parent.id == id)
          addDescendant({life.last().id, parent.inferred});
  }

  Lineage take() { return std::move(lineage_); }

private:
  /// By GlobalISel or FastISel.
  InstructionId sourceOf(const Instruction &made) const {
    return made.is(Instruction::Debug) ? InstructionId()
                                       : workedOn(timeline_[ledger_[made.id].created()]);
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
  Genealogy genealogy(timeline);
  genealogy.addAncestors(id);
  genealogy.addDescendants(id);
  return genealogy.take();
}

Lineage lineageOf(const replay::Timeline &timeline, trace::NodeId id) {
  Genealogy genealogy(timeline);
  genealogy.addNode(id);
  genealogy.addMade([&](const Instruction &made) { return made.emittedFrom == id; });
  Lineage lineage = genealogy.take();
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
  for (const AssemblyLine &one : timeline.derived<AssemblyListing>().lines)
    if (const trace::BlockId block = end.blockOf(one.instruction);
        block == id || (block && end[block].header->irBlock == id))
      lineage.assembly.push_back(one.plain());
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
