// The steps of GlobalISel and FastISel, which work on one instruction at a time.
//
// The stack of such a step is the one that made its last instruction.
#pragma once

#include "engine/trace/ids.h"
#include "engine/trace/kind.h"
#include "engine/trace/selection/legalization.h"

#include <optional>

namespace cglens::trace {

/// One way to put an instruction's operands in register banks.
struct BankMapping {
  std::vector<std::string> banks; ///< For each operand; empty for one that is no register.
  std::uint32_t cost = 0;         ///< The target's, for the instruction alone.
  /// With the copies that it needs. Only greedy mode works this out; -1 if they are impossible.
  std::optional<double> total;
  bool chosen = false;
  CGLENS_FIELDS(BankMapping, banks, cost, total, chosen);
};

namespace event {

/// An instruction may have come and gone between two looks, and then has no id.
inline constexpr Roles Worked = role::Subject | role::MayBeNone;

struct GiselTranslate {
  enum class Part : std::uint8_t {
    Instruction,
    Arguments,
    StackProtector,
    PhiInputs,
    Last = PhiInputs
  };
  CGLENS_KIND(Gisel, "gisel.translate");
  InstructionId instruction; ///< Of the IR.
  Part part = Part::Instruction;
  CGLENS_DESCRIBED(GiselTranslate, field("instruction", instruction, Worked), field("part", part));
};

struct GiselCombine {
  CGLENS_KIND(Gisel, "gisel.combine");
  InstructionId instruction;
  std::optional<std::uint32_t> ruleNumber; ///< As the pass's -disable-rule flag takes it.
  bool artifact = false;                   ///< The legaliser folds a conversion of its own.
  CGLENS_DESCRIBED(GiselCombine, field("instruction", instruction, Worked),
                   field("ruleNumber", ruleNumber), field("artifact", artifact));
};

struct GiselLegalize {
  CGLENS_KIND(Gisel, "gisel.legalize");
  InstructionId instruction;
  Legalization legalization;
  bool failed = false;
  CGLENS_DESCRIBED(GiselLegalize, field("instruction", instruction, Worked),
                   field("legalization", legalization, role::NotInJson), field("failed", failed));
};

struct GiselBank {
  CGLENS_KIND(Gisel, "gisel.bank");
  InstructionId instruction;
  std::vector<BankMapping> mappings;
  CGLENS_DESCRIBED(GiselBank, field("instruction", instruction, Worked),
                   field("mappings", mappings));
};

struct GiselSelect {
  CGLENS_KIND(Gisel, "gisel.select");
  InstructionId instruction;
  CGLENS_DESCRIBED(GiselSelect, field("instruction", instruction, Worked));
};

struct GiselErase {
  CGLENS_KIND(Gisel, "gisel.erase");
  InstructionId instruction;
  bool dead = true; ///< If not, it only passes a value on, and its users take that value itself.
  CGLENS_DESCRIBED(GiselErase, field("instruction", instruction, Worked), field("dead", dead));
};

/// GlobalISel gives the function up. A later pass throws its code away, and the DAG starts afresh.
struct GiselFallback {
  CGLENS_KIND(Gisel, "gisel.fallback");
  InstructionId instruction; ///< Of the IR, if translation failed.
  std::string reason;
  CGLENS_DESCRIBED(GiselFallback, field("instruction", instruction, Worked),
                   field("reason", reason));
};

struct FastSelect {
  CGLENS_KIND(Fastisel, "fastisel.select");
  InstructionId instruction; ///< Of the IR. None for the function's arguments.
  bool folded = false;       ///< It is a load, and goes into the instruction that uses it.
  CGLENS_DESCRIBED(FastSelect, field("instruction", instruction, Worked), field("folded", folded));
};

struct FastHandover {
  enum class Extent : std::uint8_t {
    Block, ///< The instruction, and all of its block that comes before it.
    Call,
    Arguments,
    Last = Arguments
  };
  CGLENS_KIND(Fastisel, "fastisel.handover");
  InstructionId instruction;
  Extent extent = Extent::Block;
  CGLENS_DESCRIBED(FastHandover, field("instruction", instruction, Worked),
                   field("extent", extent));
};

using OfInstructionSelectors =
    std::variant<GiselTranslate, GiselCombine, GiselLegalize, GiselBank, GiselSelect, GiselErase,
                 GiselFallback, FastSelect, FastHandover>;

} // namespace event
} // namespace cglens::trace
