// Words for the steps in which a range gets a register, loses one, or finds none.
#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/registers/decisions/decision_words.h"
#include "engine/analysis/registers/instruction_places.h"

#include <cmath>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Cursor;
using trace::Candidate;
using trace::Decision;
using trace::EvictionRule;
using trace::Hindrance;

std::string labelOf(const Cursor &cursor, trace::VirtualRegister reg) {
  return cursor.timeline().derived<RangeIndex>().labelOf(reg);
}

bool isHint(const Decision &decision, trace::PhysicalRegister physical) {
  return std::ranges::count(decision.hints, physical) > 0;
}

/// What follows "%5 gets $ebx", for a register that was free.
std::string whyThisFreeOne(const DecisionWords &words, const Decision &decision,
                           const Candidate &chosen) {
  const auto place = static_cast<std::size_t>(&chosen - decision.candidates.data());
  const Candidate &first =
      *std::ranges::find(decision.candidates, Hindrance::None, &Candidate::obstacle);
  if (&first != &chosen)
    return format(", which is cheaper to use than {}, the first that is free.",
                  words.nameOf(first.physical));
  if (isHint(decision, chosen.physical))
    return ", the register that its hint asks for.";
  if (place == 0)
    return ", the first in its order.";
  std::string text =
      place == 1
          ? format(", as {} is {}.", words.nameOf(decision.candidates[0].physical),
                   words.obstacleOf(decision.candidates[0]))
          : format(", the first that is free: of the {} before it, {}.", place, words.tally(place));
  if (const Candidate &hint = decision.candidates.front(); isHint(decision, hint.physical)) {
    const std::string ruling = words.rulingOn(hint);
    text += place == 1 ? " That was its hint"
                       : format(" Its hint, {}, is {}", words.nameOf(hint.physical),
                                words.obstacleOf(hint));
    text += ruling.empty() ? "." : ", and " + ruling + ".";
  }
  return text;
}

std::string whyAssigned(const DecisionWords &words, const Decision &decision,
                        trace::PhysicalRegister physical) {
  const Candidate *chosen = decision.candidate(physical);
  switch (decision.occasion) {
  case Decision::Occasion::Restoring:
    return " back, as the recolouring that moved it has failed.";
  case Decision::Occasion::CopyRepair:
    return ", which is free, and which a range that it is copied to or from has.";
  case Decision::Occasion::Inheritance:
    return ", the register of the range that it has come apart from.";
  default:
    break;
  }
  if (chosen == nullptr)
    return ".";
  if (chosen->rule == EvictionRule::Recoloured)
    return format(" as a last chance. That holds if {} can go elsewhere.",
                  virtuals(chosen->heldBy));
  if (chosen->obstacle == Hindrance::Range)
    return format("{}, which it has cleared of {}.", isHint(decision, physical) ? ", its hint" : "",
                  virtuals(chosen->heldBy));
  return chosen->obstacle == Hindrance::None ? whyThisFreeOne(words, decision, *chosen) : ".";
}

std::string whyEvicted(const DecisionWords &words, const event::RegEvict &evict,
                       const Decision &decision) {
  const Candidate *cleared = clearedBy(evict);
  if (cleared == nullptr)
    return " By which rule is unknown.";
  const std::string physical = words.nameOf(cleared->physical);
  if (cleared->rule == EvictionRule::Recoloured)
    return format(
        " This is the last chance of %{}, which can evict nothing by weight: %{} is moved "
        "on trial, and must find another register.",
        evict.by, evict.reg);
  if (cleared->rule == EvictionRule::ForHint && evict.weight >= evict.weightOfOther)
    return format(" Weight does not decide here: {} is the hint of %{}, and a hint wins over a "
                  "range that can still be split and is not in its own hint.",
                  physical, evict.by);
  const auto free = std::ranges::find(decision.candidates, Hindrance::None, &Candidate::obstacle);
  if (free != decision.candidates.end())
    return format(" {} is free, but {} is {}, and its holder is the lighter.",
                  words.nameOf(free->physical), physical,
                  isHint(decision, cleared->physical) ? format("the hint of %{}", evict.by)
                                                      : "cheaper to use");
  const auto possible = std::ranges::count_if(decision.candidates, [](const Candidate &one) {
    return allows(one.rule) || one.rule == EvictionRule::Costlier;
  });
  const std::string choice =
      isHint(decision, cleared->physical) ? physical + " is its hint"
      : decision.stage == trace::RangeStage::None
          ? physical + " is the first in which nothing outweighs it"
      : possible == 1 ? physical + " is the only one that it may clear"
      : cleared->brokenHints > 0
          ? format("Clearing {} breaks the fewest hints, and then evicts the least weight",
                   physical)
          : format("Clearing {} evicts the least weight without breaking a hint", physical);
  return format(" No register is free for %{}, {}. {}.", evict.by,
                cleared->rule == EvictionRule::Urgent ? "which may therefore evict almost anything"
                : evict.weight < evict.weightOfOther  ? "which is the heavier"
                                                      : "which weighs as much",
                choice);
}

std::string weightOf(float weight) {
  return std::isinf(weight) ? "cannot be spilled" : "has the spill weight " + spellWeight(weight);
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::RegAssign &assign) {
  const std::string physical = cursor.names().physicalRegister(assign.physical);
  Narration told{format("Assign {} to %{}", physical, assign.reg),
                 format("{} gets {}", labelOf(cursor, assign.reg), physical)};
  if (assign.decision) {
    const DecisionWords words(cursor, *assign.decision);
    told.summary += whyAssigned(words, *assign.decision, assign.physical) + words.costs();
  } else if (assign.fast) {
    told.summary += ", from here up.";
    told.background =
        "The fast allocator goes up each block, and gives a value a register where it "
        "first meets it. The operands above are rewritten as it reaches them.";
  } else {
    told.summary += assign.hinted ? ", the register that its hint asks for." : ".";
  }
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::RegEvict &evict) {
  const std::string physical = cursor.names().physicalRegister(evict.physical);
  Narration told{format("Evict %{} from {}", evict.reg, physical),
                 format("{0} gives {1} up to make room for {2}. %{3} {4}, and %{5} {6}.",
                        labelOf(cursor, evict.reg), physical, labelOf(cursor, evict.by), evict.reg,
                        weightOf(evict.weight), evict.by, weightOf(evict.weightOfOther)),
                 "A range that is evicted must find another register, or be split or spilled. Its "
                 "weight is what spilling it would cost for its length."};
  if (evict.decision) {
    const DecisionWords words(cursor, *evict.decision);
    told.summary += whyEvicted(words, evict, *evict.decision);
  }
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::RegUnassign &unassign) {
  const std::string physical = cursor.names().physicalRegister(unassign.physical);
  return {format("Take {} from %{}", physical, unassign.reg),
          format("{} no longer has {}.", labelOf(cursor, unassign.reg), physical)};
}

template <> Narration narrate(const Cursor &cursor, const event::RegDefer &defer) {
  Narration told{format("Put %{} off", defer.reg),
                 format("{} goes to the back of the queue.", labelOf(cursor, defer.reg)),
                 "A range is not split in its first turn. It waits until the others have their "
                 "registers, so that it can be cut to fit round them."};
  if (defer.decision) {
    const DecisionWords words(cursor, *defer.decision);
    told.summary += " " + words.shortage();
  }
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::RegExhaust &exhaust) {
  Narration told{format("No register for %{}", exhaust.reg),
                 format("Registers have run out: {} needs one{}, and cannot be spilled.",
                        labelOf(cursor, exhaust.reg),
                        exhaust.instruction
                            ? " for " + Places(cursor, cursor.state()).of(exhaust.instruction)
                            : ""),
                 "An instruction needs all its operands in registers at once. LLVM reports an "
                 "error, takes any register, and carries on."};
  if (exhaust.decision) {
    const DecisionWords words(cursor, *exhaust.decision);
    told.summary += " " + words.shortage();
  }
  if (exhaust.instruction)
    told.details.push_back({"Instruction", cursor.names().text(exhaust.instruction)});
  return told;
}

} // namespace cglens::analysis
