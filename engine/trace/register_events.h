// The steps of coalescing and register allocation.
//
// A virtual register goes by LLVM's number for it, which lasts. A physical one indexes the
// subtarget's registers.
#pragma once

#include "engine/trace/code.h"

#include <string_view>

namespace cglens::trace::event {

/// `reg` and the copies between the two are gone, and its uses read `into`.
struct RegCoalesce {
  static constexpr std::string_view Kind = "reg.coalesce";
  std::uint32_t reg = 0;
  std::uint32_t into = 0;
  bool intoPhysical = false;
  CGLENS_FIELDS(RegCoalesce, reg, into, intoPhysical);
};

struct RegAssign {
  static constexpr std::string_view Kind = "reg.assign";
  std::uint32_t reg = 0;
  std::uint32_t physical = 0;
  bool hinted = false; ///< A copy or the target asked for just this one.
  CGLENS_FIELDS(RegAssign, reg, physical, hinted);
};

struct RegEvict {
  static constexpr std::string_view Kind = "reg.evict";
  std::uint32_t reg = 0;
  std::uint32_t physical = 0;
  std::uint32_t by = 0;
  float weight = 0; ///< What it would cost to spill. Infinite if it cannot be.
  float weightOfOther = 0;
  CGLENS_FIELDS(RegEvict, reg, physical, by, weight, weightOfOther);
};

/// It gives its register up because its range is about to change, or to take a better one.
struct RegUnassign {
  static constexpr std::string_view Kind = "reg.unassign";
  std::uint32_t reg = 0;
  std::uint32_t physical = 0;
  CGLENS_FIELDS(RegUnassign, reg, physical);
};

/// Closes the edits that cut a range into parts joined by copies.
struct RegSplit {
  static constexpr std::string_view Kind = "reg.split";
  std::uint32_t reg = 0;
  std::vector<std::uint32_t> registers;
  CGLENS_FIELDS(RegSplit, reg, registers);
};

/// Closes the spiller's edits.
struct RegSpill {
  static constexpr std::string_view Kind = "reg.spill";
  std::uint32_t reg = 0;
  std::int32_t stackSlot = 0;
  std::vector<std::uint32_t> registers; ///< The short ranges that are left round its uses.
  CGLENS_FIELDS(RegSpill, reg, stackSlot, registers);
};

/// Closes the spiller's edits, when it found that no use needed the stack.
struct RegSpillAvoided {
  static constexpr std::string_view Kind = "reg.spill-avoided";
  std::uint32_t reg = 0;
  std::vector<std::uint32_t> registers;
  CGLENS_FIELDS(RegSpillAvoided, reg, registers);
};

/// `instruction` computes the value of `original` again.
struct RegRemat {
  static constexpr std::string_view Kind = "reg.remat";
  std::uint32_t reg = 0;
  InstructionId instruction;
  InstructionId original;
  CGLENS_FIELDS(RegRemat, reg, instruction, original);
};

/// `instruction` takes the place of `original`, and reaches memory where that had `reg`.
struct RegFold {
  static constexpr std::string_view Kind = "reg.fold";
  std::uint32_t reg = 0;
  InstructionId instruction;
  InstructionId original;
  InstructionId load; ///< None if it is a stack slot that is folded in.
  CGLENS_FIELDS(RegFold, reg, instruction, original, load);
};

enum class Fate : std::uint8_t {
  Erased,
  Kill,
  KeptForRemat,
  Bundled,
  InlineAsm,
  UnsafeToMove,
  Last = UnsafeToMove
};

struct RegDeadDef {
  static constexpr std::string_view Kind = "reg.dead-def";
  InstructionId instruction;
  Fate fate = Fate::Erased;
  bool inTurn = false; ///< It died when an earlier one was removed.
  CGLENS_FIELDS(RegDeadDef, instruction, fate, inTurn);
};

struct RegShrink {
  static constexpr std::string_view Kind = "reg.shrink";
  std::uint32_t reg = 0;
  std::vector<InstructionId> died;
  CGLENS_FIELDS(RegShrink, reg, died);
};

/// Its range has fallen apart, and each piece but the first gets one of `registers`.
struct RegSeparate {
  static constexpr std::string_view Kind = "reg.separate";
  std::uint32_t reg = 0;
  std::vector<std::uint32_t> registers;
  CGLENS_FIELDS(RegSeparate, reg, registers);
};

} // namespace cglens::trace::event
