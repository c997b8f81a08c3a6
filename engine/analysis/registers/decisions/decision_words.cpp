#include "engine/analysis/registers/decisions/decision_words.h"
#include "engine/trace/stable_sort.h"

#include "engine/analysis/narration/wording.h"

#include <fmt/format.h>

#include <cmath>

namespace cglens::analysis {
namespace {

using fmt::format;
using trace::Candidate;
using trace::CostComparison;
using trace::EvictionRule;
using trace::Hindrance;
using trace::RangeStage;
using Yardstick = CostComparison::Yardstick;

/// For one register, and for several.
std::pair<const char *, const char *> holdersUnder(EvictionRule rule) {
  switch (rule) {
  case EvictionRule::Heavier:
    return {"a range that weighs no less", "ranges that weigh no less"};
  case EvictionRule::SpillProduct:
    return {"a range that cannot be spilled", "ranges that cannot be spilled"};
  case EvictionRule::Cascade:
    return {"a range that it may not evict back", "ranges that it may not evict back"};
  case EvictionRule::TooMany:
    return {"too many ranges to evict", "too many ranges to evict"};
  default:
    return {"another range", "other ranges"};
  }
}

std::string_view meaningOf(RangeStage stage) {
  constexpr std::array Meanings{"",
                                "assign: it may evict, and must wait before it is split",
                                "split: it has waited, so it may be split, and may not evict",
                                "split2: it may evict, or be split into smaller parts",
                                "spill: it may evict, and is not split again",
                                "done: the spiller made it, so it must have a register"};
  return Meanings.at(static_cast<std::size_t>(stage));
}

} // namespace

std::string spellWeight(float weight) {
  constexpr float Tiny = 1e-9F;
  if (!std::isfinite(weight))
    return "∞";
  if (weight < Tiny || (weight >= 0.001F && weight < 999))
    return format("{:.3g}", weight);
  return format("{:.{}f}", weight,
                std::max(0, 2 - static_cast<int>(std::floor(std::log10(weight)))));
}

const trace::Offer *bestOffer(const CostComparison &comparison) {
  const trace::Offer *best = nullptr;
  for (const trace::Offer &one : comparison.offers)
    if (one.physical != 0 && !one.atLeast && (best == nullptr || one.cost < best->cost))
      best = &one;
  return best;
}

// A later candidate is allowed only if it is cheaper than those before it.
const Candidate *clearedBy(const trace::event::RegEvict &evict) {
  if (!evict.decision)
    return nullptr;
  const auto holdsVictim = [&](const Candidate &one) {
    return one.physical == evict.physical || std::ranges::count(one.heldBy, evict.reg) > 0;
  };
  const Candidate *found = nullptr;
  for (const Candidate &one : evict.decision->candidates)
    if (allows(one.rule) && (found == nullptr || holdsVictim(one) || !holdsVictim(*found)))
      found = &one;
  return found;
}

bool isExplained(const trace::Step &step) {
  const trace::Decision *decision = decisionOf(step);
  const auto *split = step.as<trace::event::RegSplit>();
  const auto *evict = step.as<trace::event::RegEvict>();
  if (decision == nullptr || (split != nullptr && split->split == trace::event::SplitKind::Unknown))
    return false;
  return std::ranges::none_of(
             decision->candidates,
             [](const Candidate &one) { return one.rule == EvictionRule::Unknown; }) &&
         (evict == nullptr || clearedBy(*evict) != nullptr);
}

DecisionWords::DecisionWords(const replay::Cursor &cursor, const trace::Decision &decision)
    : cursor_(cursor), decision_(decision), index_(cursor.timeline().derived<RangeIndex>()) {}

std::string DecisionWords::nameOf(trace::PhysicalRegister reg) const {
  return cursor_.names().physicalRegister(reg);
}

std::string DecisionWords::weighed(trace::VirtualRegister reg) const {
  const std::optional<float> weight = index_.weightOf(reg, cursor_.index());
  return index_.labelOf(reg) + (weight ? " at " + spellWeight(*weight) : "");
}

std::string DecisionWords::clobberer(trace::InstructionId call) const {
  if (!call)
    return "a call";
  const trace::Instruction &instruction = cursor_.state()[call];
  if (!instruction.is(trace::Instruction::Call))
    return instruction.opcode;
  for (const trace::Operand &operand : instruction.operands)
    if (operand.kind == trace::OperandKind::Symbol && !operand.text.empty() &&
        !instruction.is(trace::Instruction::MayLoad))
      return "the call to " + operand.text;
  return "a call";
}

std::string DecisionWords::obstacleOf(const Candidate &candidate) const {
  switch (candidate.obstacle) {
  case Hindrance::None:
    return "free";
  case Hindrance::Call:
    return "clobbered by " + clobberer(candidate.at);
  case Hindrance::Fixed:
    return candidate.at ? "in fixed use by " + cursor_.state()[candidate.at].opcode
                        : "in fixed use";
  case Hindrance::Range:
    break;
  }
  constexpr std::size_t Most = 3;
  std::vector<trace::VirtualRegister> holders = candidate.heldBy;
  stableSort(holders, std::greater(), [&](trace::VirtualRegister reg) {
    return std::pair(reg == candidate.ruledBy, index_.weightOf(reg, cursor_.index()));
  });
  std::vector<std::string> names;
  names.reserve(holders.size());
  for (const trace::VirtualRegister reg : holders)
    names.push_back(weighed(reg));
  return "held by " + listed(names, Most) + (candidate.more ? ", at least" : "");
}

std::string DecisionWords::rulingOn(const Candidate &candidate) const {
  const std::string holder = candidate.ruledBy ? format("%{}", *candidate.ruledBy) : "a holder";
  switch (candidate.rule) {
  case EvictionRule::NotAsked:
    break;
  case EvictionRule::Lighter:
    return candidate.brokenHints > 0 ? "lighter, so it may go, though that breaks a hint"
                                     : "lighter, so it may go";
  case EvictionRule::ForHint:
    return format("it is the hint, and {} can still be split, so it may go", holder);
  case EvictionRule::Urgent:
    return format("%{} cannot be spilled, so it may go", decision_.reg);
  case EvictionRule::Recoloured:
    return "moved away on trial, as a last chance";
  case EvictionRule::Heavier:
    return holder + " weighs no less";
  case EvictionRule::Costlier:
    return candidate.brokenHints > 0
               ? "it breaks a hint, and is no cheaper to clear than an earlier one"
               : "no cheaper to clear than an earlier one";
  case EvictionRule::BreaksHint:
    return holder + " has its own hint there";
  case EvictionRule::SpillProduct:
    return holder + " cannot be spilled";
  case EvictionRule::Cascade:
    return holder +
           " comes out of the same eviction or a later one, so this could go round for ever";
  case EvictionRule::TooMany:
    return "too many to evict";
  case EvictionRule::Pinned:
    return holder + " has just been put there by this recolouring";
  case EvictionRule::Local:
    return format("both lie in one block, and LLVM would not move {} for so little", holder);
  case EvictionRule::NoCheaper:
    return "it costs too much to use";
  case EvictionRule::Unknown:
    return "the rule is unknown";
  }
  return {};
}

std::string DecisionWords::tally(std::size_t count) const {
  struct Group {
    std::string one, several;
    std::size_t count = 0;
  };
  std::vector<Group> groups;
  std::optional<std::string> call;
  const auto tried = std::span(decision_.candidates).first(count);
  for (const Candidate &one : tried)
    if (one.obstacle == Hindrance::Call)
      call = call.value_or(clobberer(one.at)) == clobberer(one.at) ? clobberer(one.at) : "calls";
  for (const Candidate &one : tried) {
    const auto [holder, holders] = holdersUnder(one.rule);
    const std::string fixed = one.obstacle == Hindrance::Call ? "clobbered by " + call.value_or("")
                              : one.obstacle == Hindrance::Fixed ? "in fixed use"
                                                                 : "free";
    const Group group = one.obstacle == Hindrance::Range
                            ? Group{format("held by {}", holder), format("held by {}", holders)}
                            : Group{fixed, fixed};
    const auto known = std::ranges::find(groups, group.one, &Group::one);
    ++(known != groups.end() ? *known : groups.emplace_back(group)).count;
  }
  std::vector<std::string> clauses;
  clauses.reserve(groups.size());
  for (const Group &group : groups)
    clauses.push_back(group.count == 1     ? format("{} is {}", count == 1 ? "it" : "1", group.one)
                      : groups.size() == 1 ? "all are " + group.several
                                           : format("{} are {}", group.count, group.several));
  return sequence(clauses);
}

/// Of the registers that only ranges hold, the one whose heaviest holder is the lightest.
std::string DecisionWords::lightestInTheWay() const {
  std::optional<std::tuple<float, trace::VirtualRegister, trace::PhysicalRegister>> best;
  for (const Candidate &one : decision_.candidates) {
    std::optional<std::pair<float, trace::VirtualRegister>> heaviest;
    for (const trace::VirtualRegister reg : one.heldBy)
      if (const auto weight = index_.weightOf(reg, cursor_.index());
          weight && (!heaviest || *weight > heaviest->first))
        heaviest = {*weight, reg};
    if (heaviest && !one.more && (!best || heaviest->first < std::get<0>(*best)))
      best = {heaviest->first, heaviest->second, one.physical};
  }
  if (!best || std::isinf(decision_.weight))
    return {};
  const auto [weight, holder, physical] = *best;
  return format(" It weighs {}, and the cheapest to clear would be {}, where {} weighs {}.",
                spellWeight(decision_.weight), nameOf(physical), index_.labelOf(holder),
                spellWeight(weight));
}

std::string DecisionWords::shortage(bool withWeights) const {
  const auto free = std::ranges::find(decision_.candidates, Hindrance::None, &Candidate::obstacle);
  if (free != decision_.candidates.end())
    return format("{} is free, but LLVM would rather not use it.", nameOf(free->physical));
  if (decision_.candidates.empty())
    return format("No register of {} can be allocated.", decision_.registerClass);
  std::string lead = format("No register of {} is free: of {}, {}.", decision_.registerClass,
                            decision_.candidates.size(), tally(decision_.candidates.size()));
  if (std::ranges::count(decision_.candidates, Hindrance::Range, &Candidate::obstacle) == 0)
    return lead;
  return lead + (withWeights ? lightestInTheWay() : "") +
         (decision_.stage == RangeStage::Split
              ? " It could evict none before it was put off, and may not try again."
              : "");
}

std::string DecisionWords::cost(const CostComparison &comparison) const {
  const trace::Offer *best = bestOffer(comparison);
  const std::string limit = spellWeight(comparison.limit);
  const bool compact =
      std::ranges::count(comparison.offers, trace::PhysicalRegister(), &trace::Offer::physical) > 0;
  const std::string offer =
      best != nullptr ? format("The cheapest region, for {}, costs {}", nameOf(best->physical),
                               spellWeight(best->cost))
      : comparison.offers.empty() || compact
          ? "No register is free in a region of its own"
          : format("Any region would cost at least {}",
                   spellWeight(std::ranges::min(comparison.offers, {}, &trace::Offer::cost).cost));
  switch (comparison.yardstick) {
  case Yardstick::BlockSplit:
    if (compact)
      return offer + ". Its uses form a compact region, so it is split whatever that costs.";
    return format("{} in copies, against {} for splitting round each block.", offer, limit);
  case Yardstick::BrokenHint:
    return format("{} in copies, against {} for missing its hint.", offer, limit);
  case Yardstick::CalleeSaved:
    return format("{}, against {} for the first use of a callee-saved register.",
                  comparison.spillCost ? "Spilling it costs " + spellWeight(*comparison.spillCost)
                                       : offer,
                  limit);
  case Yardstick::Estimate:
    if (best == nullptr)
      break;
    return format("The run of uses is expected to weigh {}, and {} there.", limit,
                  best->cost == 0 ? nameOf(best->physical) + " is free"
                                  : format("the heaviest range in {} weighs {}",
                                           nameOf(best->physical), spellWeight(best->cost)));
  case Yardstick::FormerCopies:
    if (best == nullptr)
      break;
    return format("The copies that stay then cost {}, against {} before.", spellWeight(best->cost),
                  limit);
  }
  return {};
}

std::string DecisionWords::costs() const {
  std::string text;
  for (const CostComparison &one : decision_.costs)
    if (const std::string sentence = cost(one); !sentence.empty())
      text += " " + sentence;
  return text;
}

// The upper bits rank a range, and the lower ones are its length or its place in its block.
std::string DecisionWords::priority() const {
  constexpr std::uint32_t NotDeferred = 1U << 31U;
  constexpr std::uint32_t Hinted = 1U << 30U;
  const std::uint32_t value = decision_.priority.value_or(0);
  return format("{:#x}{}", value,
                (value & NotDeferred) == 0 ? ": after all that have not yet had a turn"
                : (value & Hinted) != 0    ? ": early, as it has a hint"
                                           : "");
}

std::vector<Detail> DecisionWords::facts() const {
  std::vector<Detail> all{{"Class", decision_.choices == 0
                                        ? decision_.registerClass
                                        : format("{}, with {}", decision_.registerClass,
                                                 counted(decision_.choices, "register"))},
                          {"Weight", std::isinf(decision_.weight) ? "∞: it cannot be spilled"
                                                                  : spellWeight(decision_.weight)}};
  if (decision_.stage != RangeStage::None)
    all.push_back({"Stage", std::string(meaningOf(decision_.stage))});
  if (decision_.priority)
    all.push_back({"Priority", priority()});
  std::vector<std::string> hints;
  hints.reserve(decision_.hints.size());
  for (const trace::PhysicalRegister hint : decision_.hints)
    hints.push_back(nameOf(hint));
  if (!hints.empty())
    all.push_back({"Hints", listed(hints)});
  return all;
}

} // namespace cglens::analysis
