// Words for the steps in which a range is split, or goes to the stack.
#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/registers/decisions/decision_words.h"
#include "engine/analysis/registers/instruction_places.h"
#include "engine/analysis/registers/overlaps.h"

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using event::FastCause;
using event::SplitKind;
using fmt::format;
using replay::Cursor;
using trace::Decision;
using trace::InstructionId;

const RangeIndex &indexOf(const Cursor &cursor) { return cursor.timeline().derived<RangeIndex>(); }

std::string_view mannerOf(SplitKind kind) {
  constexpr std::array Manners{
      "",
      " by region",
      " round its hint",
      " to spare a callee-saved register",
      " round the uses in each block",
      " round a run of its uses",
      " round each instruction that narrows its class or reads a part of it"};
  return Manners.at(static_cast<std::size_t>(kind));
}

/// A row for each part: what it is for, and the blocks that it covers.
void describeParts(Narration &told, const Cursor &cursor, const event::RegSplit &split,
                   const DecisionWords &words) {
  constexpr std::size_t MostParts = 12;
  const Overlaps overlaps(cursor.state());
  const trace::Offer *best = !split.decision || split.decision->costs.empty()
                                 ? nullptr
                                 : bestOffer(split.decision->costs.back());
  const std::string fitted = best != nullptr ? "fits " + words.nameOf(best->physical) : "";
  for (std::size_t index = 0;
       index < std::min({split.roles.size(), split.registers.size(), MostParts}); ++index) {
    std::vector<std::string> blocks;
    for (const trace::BlockId block : overlaps.blocksOf(split.registers[index]))
      blocks.push_back(nameOf(cursor, block));
    const std::array Roles{std::string("the remainder"), fitted + ", and keeps it in a register",
                           std::string("the compact region"), std::string("round its uses")};
    told.details.push_back({format("%{}", split.registers[index]),
                            Roles.at(static_cast<std::size_t>(split.roles[index])) +
                                (blocks.empty() ? "" : ", in " + listed(blocks, 8))});
  }
}

/// Why splitting was not the way out.
std::string whyNotSplit(const Cursor &cursor, const Decision &decision) {
  if (decision.stage == trace::RangeStage::None)
    return " The basic allocator does not split.";
  if (decision.stage < trace::RangeStage::Spill)
    return " No split would help.";
  const std::optional<replay::StepIndex> origin = indexOf(cursor).originOf(decision.reg);
  const auto *split = origin ? cursor.timeline()[*origin].as<event::RegSplit>() : nullptr;
  return split != nullptr
             ? format(" It is what was left when %{} was split, and is not split again.",
                      split->reg)
             : " It is not split again.";
}

std::string whySpilled(const Cursor &cursor, trace::VirtualRegister reg,
                       const std::optional<Decision> &decision) {
  if (!decision)
    return {};
  const DecisionWords words(cursor, *decision);
  if (decision->reg == reg)
    return " " + words.shortage() + words.costs() + whyNotSplit(cursor, *decision);
  return format(" The basic allocator spills what it evicts, and {} has given way to {}.",
                words.weighed(reg), words.weighed(decision->reg));
}

std::string whyNotRematerialised(const Cursor &cursor, const event::RematRefusal &refusal) {
  using Cause = event::RematRefusal::Cause;
  const std::string opcode =
      refusal.definition ? cursor.state()[refusal.definition].opcode : "its definition";
  switch (refusal.cause) {
  case Cause::Merged:
    return "several values meet in it";
  case Cause::Opcode:
    return format("the target does not repeat {}", opcode);
  case Cause::Operands:
    return format("an operand of {} is no longer at hand", opcode);
  case Cause::Tied:
    break;
  }
  return "the use overwrites it";
}

/// "bb.2 (×31.9)", for each block that has one of them, and the sum of their frequencies.
std::pair<std::string, float> spread(const Cursor &cursor, const replay::State &state,
                                     const std::vector<InstructionId> &instructions) {
  std::vector<std::string> blocks;
  float sum = 0;
  for (const InstructionId id : instructions) {
    const trace::BlockWeight *weight = indexOf(cursor).weightOf(state.blockOf(id));
    if (weight == nullptr)
      continue;
    sum += weight->frequency;
    const std::string name =
        format("{} (×{})", nameOf(cursor, weight->block), spellWeight(weight->frequency));
    if (std::ranges::count(blocks, name) == 0)
      blocks.push_back(name);
  }
  return {listed(blocks), sum};
}

std::vector<InstructionId> addedBy(const Cursor &cursor, trace::Instruction::Flag flag) {
  std::vector<InstructionId> all;
  for (const auto &[id, change] : cursor.changes().instructions)
    if (change == replay::Change::Added && cursor.state()[id].is(flag))
      all.push_back(id);
  return all;
}

/// What the rest of the run does with the slot.
void describeFuture(Narration &told, const Cursor &cursor, std::int32_t slot) {
  const replay::Timeline &timeline = cursor.timeline();
  for (const replay::StepIndex index : indexOf(cursor).slotSteps()) {
    if (index < cursor.index())
      continue;
    if (const auto *hoist = timeline[index].as<event::RegHoist>();
        hoist != nullptr && hoist->stackSlot == slot)
      told.details.push_back({"Later", format("step {} replaces {} to its slot", index,
                                              counted(hoist->removed.size(), "store"))});
    if (const auto *merge = timeline[index].as<event::FrameMerge>())
      for (const event::SlotSharing &one : merge->slots)
        if (std::ranges::count(one.from, slot) > 0) {
          told.details.push_back(
              {"Later", one.from.size() == 1
                            ? format("step {} renames its slot %stack.{}", index, one.into)
                            : format("step {} lets it share %stack.{} with {}", index, one.into,
                                     counted(one.from.size() - 1, "other slot"))});
          slot = one.into;
          break;
        }
  }
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::RegSplit &split) {
  Narration told{
      format("Split %{}", split.reg),
      format("The range of {} is split{} into {}.", indexOf(cursor).labelOf(split.reg),
             mannerOf(split.split), virtuals(split.registers)),
      "Each part can take a register of its own, or be spilled alone. Copies join them."};
  if (split.decision) {
    const DecisionWords words(cursor, *split.decision);
    const trace::Candidate *hint = split.split == SplitKind::Hint && !split.decision->hints.empty()
                                       ? split.decision->candidate(split.decision->hints.front())
                                       : nullptr;
    if (hint != nullptr)
      told.summary +=
          format(" Its hint, {}, is {}.", words.nameOf(hint->physical), words.obstacleOf(*hint));
    else
      told.summary += " " + words.shortage(/*withWeights=*/false);
    told.summary += words.costs();
    describeParts(told, cursor, split, words);
  }
  told.summary += Places(cursor, cursor.state()).ofAdded();
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::RegSpill &spill) {
  Narration told{
      format("Spill %{}", spill.reg),
      format("{} is spilled to %stack.{}.", indexOf(cursor).labelOf(spill.reg), spill.stackSlot),
      "The value lives in memory, and needs a register only next to its defs and uses."};
  if (spill.fast != FastCause::None) {
    told.summary += spill.fast == FastCause::Reloaded
                        ? " It is loaded again further down this block."
                        : " Another block may need it, and this allocator hands values from block "
                          "to block only through memory.";
    told.summary += Places(cursor, cursor.state()).ofAdded();
    return told;
  }
  told.summary += whySpilled(cursor, spill.reg, spill.decision);
  told.summary += Places(cursor, cursor.state()).ofAdded();
  for (const event::RematRefusal &one : spill.notRematerialised)
    told.details.push_back({"Not recomputed", format("at {}: {}", counted(one.uses, "use"),
                                                     whyNotRematerialised(cursor, one))});
  for (const auto &[name, flag] : {std::pair("Stores", trace::Instruction::MayStore),
                                   std::pair("Loads", trace::Instruction::MayLoad)})
    if (const std::string blocks = spread(cursor, cursor.state(), addedBy(cursor, flag)).first;
        !blocks.empty())
      told.details.push_back({name, "in " + blocks});
  if (!spill.registers.empty())
    told.details.push_back({"Short ranges", virtuals(spill.registers)});
  describeFuture(told, cursor, spill.stackSlot);
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::RegSpillAvoided &spill) {
  Narration told{format("Avoid spilling %{}", spill.reg),
                 format("{} was to be spilled, but no use of it is left that needs the stack.",
                        indexOf(cursor).labelOf(spill.reg)),
                 "A value that is cheap to make is made again where it is used, or its load is "
                 "folded into the instruction that uses it."};
  told.summary += whySpilled(cursor, spill.reg, spill.decision);
  told.summary += Places(cursor, cursor.state()).ofAdded();
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::RegReload &reload) {
  const std::string physical = cursor.names().physicalRegister(reload.physical);
  const std::string above = reload.after ? cursor.state()[reload.after].opcode : "an instruction";
  return {format("Reload %{}", reload.reg),
          format("{} is loaded into {} from %stack.{}, because {}.",
                 indexOf(cursor).labelOf(reload.reg), physical, reload.stackSlot,
                 reload.cause == FastCause::Call        ? format("{} clobbers that register", above)
                 : reload.cause == FastCause::Displaced ? format("{} needs that register", above)
                                                        : "it comes from another block"),
          "The fast allocator goes up each block, so it makes a load before the store that it "
          "needs. It keeps nothing in a register from one block to the next."};
}

template <> Narration narrate(const Cursor &cursor, const event::RegHoist &hoist) {
  const std::vector<InstructionId> added = addedBy(cursor, trace::Instruction::MayStore);
  const auto [from, before] = spread(cursor, cursor.before(), hoist.removed);
  const auto [to, after] = spread(cursor, cursor.state(), added);
  const std::string stores = format("{} to %stack.{}{}", counted(hoist.removed.size(), "store"),
                                    hoist.stackSlot, from.empty() ? "" : " in " + from);
  if (added.empty())
    return {format("Drop stores to %stack.{}", hoist.stackSlot),
            format("The spiller does away with {}: the value is in the slot by then.", stores)};
  return {
      format("Hoist stores to %stack.{}", hoist.stackSlot),
      format("The spiller replaces {} by {} in {}. That runs {} times for each call, against {}.",
             stores, added.size(), to, spellWeight(after), spellWeight(before)),
      "Stores of one value are merged into a block that dominates them, if that is colder, "
      "or is nearly as cold and takes fewer."};
}

} // namespace cglens::analysis
