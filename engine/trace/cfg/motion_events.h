// What LLVM weighs before it moves or reshapes code.
#pragma once

#include "engine/trace/ids.h"
#include "engine/trace/kind.h"

#include <optional>
#include <vector>

namespace cglens::trace {

/// How often LLVM expects a block to run in one call of the function, to three figures.
struct FrequencyEstimate {
  BlockId block;
  float frequency = 0;
  CGLENS_FIELDS(FrequencyEstimate, block, frequency);
};

namespace event {

struct Arm {
  BlockId block;
  std::uint32_t cycles = 0;
  std::uint32_t extraCycles = 0; ///< What a predicate adds.
  CGLENS_DESCRIBED(Arm, field("block", block, role::Site), field("cycles", cycles),
                   field("extraCycles", extraCycles));
};

/// The target says whether to run one or two blocks under a predicate, in place of a branch.
struct MotionPredicate {
  CGLENS_KIND(Motion, "motion.predicate");
  std::vector<Arm> arms;
  std::uint32_t probability = 0; ///< Of the first arm, out of `Certain`.
  bool accepted = false;
  /// The most cycles that the target would accept in the first arm. Absent if they do not decide.
  std::optional<std::uint32_t> threshold;
  CGLENS_FIELDS(MotionPredicate, arms, probability, accepted, threshold);
};

struct SequenceCost {
  std::uint32_t depth = 0; ///< The cycle at which its last instruction can start.
  std::optional<std::uint32_t> latency;
  std::optional<std::uint32_t> resourceLength; ///< The cycles that the trace's resources need.
  CGLENS_FIELDS(SequenceCost, depth, latency, resourceLength);
};

/// The machine combiner weighs another sequence for `root`, and may put it in.
struct MotionCombine {
  enum class Ground : std::uint8_t {
    Depth,
    Path,
    Resources,
    Throughput,
    Size,
    Pressure,
    Unknown,
    Last = Unknown,
    Fallback = Unknown
  };
  CGLENS_KIND(Motion, "motion.combine");
  InstructionId root;
  std::uint32_t pattern = 0;
  std::vector<std::string> former; ///< Opcodes,
  std::vector<std::string> made;   ///< as are these.
  bool kept = false;
  Ground ground = Ground::Unknown;
  std::optional<SequenceCost> before;
  std::optional<SequenceCost> after;
  std::uint32_t slack = 0;
  CGLENS_DESCRIBED(MotionCombine, field("root", root, role::Subject), field("pattern", pattern),
                   field("former", former), field("made", made), field("kept", kept),
                   field("ground", ground), field("before", before), field("after", after),
                   field("slack", slack));
};

/// A sequence gives way to a call of the function that the outliner has made of it.
struct MotionOutline {
  CGLENS_KIND(Motion, "motion.outline");
  BlockId block;
  std::string callee;
  std::uint32_t length = 0;
  std::vector<std::string> candidates; ///< For each place that has the sequence, its function.
  std::uint32_t sequenceBytes = 0;
  std::uint32_t callBytes = 0; ///< Of all the calls.
  std::uint32_t frameBytes = 0;
  std::uint32_t benefit = 0;
  CGLENS_DESCRIBED(MotionOutline, field("block", block, role::Site), field("callee", callee),
                   field("length", length), field("candidates", candidates),
                   field("sequenceBytes", sequenceBytes), field("callBytes", callBytes),
                   field("frameBytes", frameBytes), field("benefit", benefit));
};

/// The first instruction of a block that cannot do without the frame.
struct FrameNeed {
  enum class Need : std::uint8_t {
    Call,
    Slot,
    StackPointer,
    SavedRegister,
    Pointer, ///< It goes through a pointer that may lead into the frame.
    Other,
    Last = Other,
    Fallback = Other
  };
  BlockId block;
  InstructionId instruction;
  Need need = Need::Other;
  CGLENS_FIELDS(FrameNeed, block, instruction, need);
};

/// Shrink-wrapping's result. With no points, the frame lasts from the entry to the returns.
struct MotionWrap {
  CGLENS_KIND(Motion, "motion.wrap");
  std::vector<BlockId> savePoints;
  std::vector<BlockId> restorePoints;
  std::vector<FrameNeed> needs; ///< If the entry has one, only that.
  CGLENS_DESCRIBED(MotionWrap, field("savePoints", savePoints, role::Site),
                   field("restorePoints", restorePoints, role::Site),
                   field("needs", needs, role::Weighed));
};

using OfMotion = std::variant<MotionPredicate, MotionCombine, MotionOutline, MotionWrap>;

} // namespace event
} // namespace cglens::trace
