// What the greedy or the basic allocator weighed in one turn of one live range.
//
// A turn can lead to several steps, such as two evictions and an assignment. Each holds the whole.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"

#include <optional>
#include <string>
#include <vector>

namespace cglens::trace {

/// What LLVM found in the way of a register. Of several, it names the latest in this list.
enum class Hindrance : std::uint8_t { None, Range, Fixed, Call, Last = Call };

/// Whether the ranges that hold a register may be evicted, and by which rule.
enum class EvictionRule : std::uint8_t {
  NotAsked,
  Lighter,    ///< Allowed: each weighs less than the range that seeks.
  ForHint,    ///< Allowed: it is the seeker's hint, and the holder can still be split.
  Urgent,     ///< Allowed: the seeker cannot be spilled.
  Recoloured, ///< Allowed as a last chance, if the holders then find other registers.
  Heavier,
  Costlier,   ///< It would cost no less than evicting from an earlier register.
  BreaksHint, ///< The holder has its own hint, and the seeker could do without.
  SpillProduct,
  Cascade, ///< The holder comes out of the same eviction as the seeker, or of a later one.
  TooMany,
  Pinned, ///< The recolouring that is under way has placed the holder.
  Local,  ///< Both lie in one block, and the holder has no other free register.
  NoCheaper,
  Unknown,
  Last = Unknown,
  Fallback = Unknown
};

inline bool allows(EvictionRule rule) {
  return rule >= EvictionRule::Lighter && rule <= EvictionRule::Recoloured;
}

/// So many holders of one register are listed. It is where LLVM, too, stops counting.
inline constexpr std::size_t MostHolders = 10;

struct Candidate {
  PhysicalRegister physical;
  Hindrance obstacle = Hindrance::None;
  std::vector<VirtualRegister> heldBy;
  InstructionId at; ///< The first call or fixed use in the way. None at the start of a block.
  EvictionRule rule = EvictionRule::NotAsked;
  std::optional<VirtualRegister> ruledBy; ///< The holder that the rule turned on.
  std::uint32_t brokenHints = 0;          ///< LLVM's count of what the eviction would break.
  bool more = false;                      ///< It has holders beyond those listed.
  CGLENS_FIELDS(Candidate, physical, obstacle, heldBy, at, rule, ruledBy, brokenHints, more);
};

/// How far the greedy allocator has got with a range, by LLVM's names. The basic one has no stages.
enum class RangeStage : std::uint8_t {
  None,
  Assign,
  Split,
  Split2,
  Spill,
  Done,
  Last = Done,
  Fallback = None
};

/// What LLVM made a spill weight from: it is `sum` / (`size` + 400).
struct Weighing {
  float sum = 0;
  std::uint32_t size = 0; ///< In slots, of which an instruction has 16.
  bool rematerialisable = false;
  CGLENS_FIELDS(Weighing, sum, size, rematerialisable);
};

/// A way to split that was priced, with the register that its main part would have.
struct Offer {
  PhysicalRegister physical; ///< 0 for the compact region, which is for no register and unpriced.
  float cost = 0;
  bool atLeast = false; ///< LLVM stopped adding up, because this was too much already.
  CGLENS_FIELDS(Offer, physical, cost, atLeast);
};

/// The lowest offer is taken if it is below `limit`. Costs count instructions, each for its
/// block's frequency, except where the yardstick says otherwise.
struct CostComparison {
  enum class Yardstick : std::uint8_t {
    BlockSplit,   ///< The spill code that splitting round each block would need.
    BrokenHint,   ///< A share of the copies that stay if the range misses its hint.
    CalleeSaved,  ///< The first use of a callee-saved register.
    Estimate,     ///< In spill weights: the part's own, against the heaviest range in its way.
    FormerCopies, ///< The copies that stay if the range keeps the register that it had.
    Last = FormerCopies
  };
  Yardstick yardstick = Yardstick::BlockSplit;
  float limit = 0;
  std::vector<Offer> offers;
  std::optional<float> spillCost; ///< It is spilling that is priced, and not splitting.
  CGLENS_FIELDS(CostComparison, yardstick, limit, offers, spillCost);
};

struct Decision {
  enum class Occasion : std::uint8_t {
    Queue,       ///< It was next in the queue.
    Recolouring, ///< It has been moved out of the way of one that has its last chance.
    Restoring,   ///< Such a recolouring has failed, and is being undone.
    CopyRepair,  ///< All ranges have registers, and some are changed so that copies can go.
    Inheritance, ///< It is a piece of a range that fell apart after it had its register.
    Last = Inheritance
  };
  VirtualRegister reg;
  std::string registerClass;
  /// In the order of trying, hints first, as far as LLVM went.
  std::vector<Candidate> candidates;
  std::uint32_t choices = 0; ///< How many registers it could have tried.
  float weight = 0;          ///< Infinite if it cannot be spilled.
  RangeStage stage = RangeStage::None;
  std::optional<std::uint32_t> priority;
  std::vector<PhysicalRegister> hints;
  std::optional<Weighing> weighing;
  std::vector<CostComparison> costs;
  Occasion occasion = Occasion::Queue;
  CGLENS_FIELDS(Decision, reg, registerClass, candidates, choices, weight, stage, priority, hints,
                weighing, costs, occasion);

  const Candidate *candidate(PhysicalRegister physical) const {
    const auto found = std::ranges::find(candidates, physical, &Candidate::physical);
    return found != candidates.end() ? &*found : nullptr;
  }
};

/// A class that some virtual register of the function has had.
struct RegisterClass {
  std::string name;                    ///< As MIR spells it.
  std::vector<PhysicalRegister> order; ///< Less the reserved ones.
  float weightScale = 1;               ///< The target multiplies spill weights by it.
  CGLENS_FIELDS(RegisterClass, name, order, weightScale);
};

struct BlockWeight {
  BlockId block;
  float frequency = 0;    ///< Of runs in one call of the function.
  bool exitsLoop = false; ///< A def here that lives on counts three times.
  CGLENS_FIELDS(BlockWeight, block, frequency, exitsLoop);
};

/// The blocks as an allocator saw them.
struct BlockWeights {
  std::vector<BlockWeight> blocks;
  CGLENS_FIELDS(BlockWeights, blocks);
};

} // namespace cglens::trace
