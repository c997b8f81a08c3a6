// The steps of coalescing and register allocation.
#pragma once

#include "engine/trace/code.h"
#include "engine/trace/kind.h"
#include "engine/trace/registers/decision.h"

#include <string_view>

namespace cglens::trace::event {

/// The roles of a step's Decision. It has none from the fast allocator, from a target's own pass,
/// or in a trace that is older than decisions.
inline constexpr Roles Aside = role::Weighed | role::NotInJson | role::MayBeNone;

/// `reg` and the copies between the two are gone, and its uses read `into`.
struct RegCoalesce {
  CGLENS_KIND(Reg, "reg.coalesce");
  VirtualRegister reg;
  std::variant<VirtualRegister, PhysicalRegister> into;
  CGLENS_DESCRIBED(RegCoalesce, field("register", reg, role::Subject), field("into", into));

  struct InFormat1 {
    VirtualRegister reg;
    std::uint32_t into = 0;
    bool intoPhysical = false;
    CGLENS_FIELDS(InFormat1, reg, into, intoPhysical);

    RegCoalesce migrated() const {
      return intoPhysical ? RegCoalesce{reg, PhysicalRegister(into)}
                          : RegCoalesce{reg, VirtualRegister(into)};
    }
  };
};

struct RegAssign {
  CGLENS_KIND(Reg, "reg.assign");
  VirtualRegister reg;
  PhysicalRegister physical;
  bool hinted = false; ///< A copy or the target asked for just this one.
  std::optional<Decision> decision;
  bool fast = false; ///< The fast allocator's, which holds only within a block.
  CGLENS_DESCRIBED(RegAssign, field("register", reg, role::Subject),
                   field("physical", physical, role::Site), field("hinted", hinted),
                   field("decision", decision, Aside), field("fast", fast, role::NotInJson));
};

struct RegEvict {
  CGLENS_KIND(Reg, "reg.evict");
  VirtualRegister reg;
  PhysicalRegister physical;
  VirtualRegister by;
  float weight = 0; ///< What it would cost to spill. Infinite if it cannot be.
  float weightOfOther = 0;
  std::optional<Decision> decision; ///< That of `by`.
  CGLENS_DESCRIBED(RegEvict, field("register", reg, role::Subject), field("physical", physical),
                   field("by", by), field("weight", weight, role::NotInJson),
                   field("weightOfOther", weightOfOther, role::NotInJson),
                   field("decision", decision, Aside));
};

/// It gives its register up because its range is about to change, or to take a better one.
struct RegUnassign {
  CGLENS_KIND(Reg, "reg.unassign");
  VirtualRegister reg;
  PhysicalRegister physical;
  CGLENS_DESCRIBED(RegUnassign, field("register", reg, role::Subject), field("physical", physical));
};

/// It has found no register, and goes to the back of the queue before it may be split.
struct RegDefer {
  CGLENS_KIND(Reg, "reg.defer");
  VirtualRegister reg;
  std::optional<Decision> decision;
  CGLENS_DESCRIBED(RegDefer, field("register", reg, role::Subject),
                   field("decision", decision, Aside));
};

/// It can neither have a register nor do without one. LLVM reports an error, and carries on.
struct RegExhaust {
  CGLENS_KIND(Reg, "reg.exhaust");
  VirtualRegister reg;
  InstructionId instruction; ///< One that needs it.
  std::optional<Decision> decision;
  CGLENS_DESCRIBED(RegExhaust, field("register", reg, role::Subject),
                   field("instruction", instruction, role::MayBeNone),
                   field("decision", decision, Aside));
};

enum class SplitKind : std::uint8_t {
  Unknown,
  Region,      ///< Round the blocks in which one register is free.
  Hint,        ///< The same, for its hint, though another register is free throughout.
  CalleeSaved, ///< The same, to spare the first use of a callee-saved register.
  Block,       ///< Round the uses in each block.
  Local,       ///< Round a run of uses, in its one block.
  Instruction, ///< Round each instruction that narrows its class, or reads a part of it.
  Last = Instruction,
  Fallback = Unknown
};

enum class PartRole : std::uint8_t {
  Remainder, ///< What lies between the others.
  Region,    ///< It is cut to fit the register of the lowest offer.
  Compact,   ///< The blocks that use the value, less those that it only passes through.
  Local,
  Last = Local
};

/// Closes the edits that cut a range into parts joined by copies.
struct RegSplit {
  CGLENS_KIND(Reg, "reg.split");
  VirtualRegister reg;
  std::vector<VirtualRegister> registers;
  std::optional<Decision> decision;
  SplitKind split = SplitKind::Unknown;
  std::vector<PartRole> roles; ///< One for each of `registers`, or none.
  CGLENS_DESCRIBED(RegSplit, field("register", reg, role::Subject), field("registers", registers),
                   field("decision", decision, Aside), field("split", split),
                   field("roles", roles));
};

/// Why some uses of a spilled value do not compute it again.
struct RematRefusal {
  enum class Cause : std::uint8_t {
    Merged,   ///< No one instruction defines it: several values meet.
    Opcode,   ///< The target does not allow it for this instruction.
    Operands, ///< A register that the instruction reads no longer has its value there.
    Tied,     ///< The use overwrites it.
    Last = Tied
  };
  Cause cause = Cause::Merged;
  InstructionId definition;
  std::uint32_t uses = 0;
  CGLENS_DESCRIBED(RematRefusal, field("cause", cause),
                   field("definition", definition, role::MayBeNone), field("uses", uses));
};

/// Why the fast allocator has a value in memory at some place.
enum class FastCause : std::uint8_t {
  None,
  BlockBorder, ///< It keeps nothing in a register from one block to the next.
  Call,
  Displaced, ///< An instruction needs its register.
  Reloaded,  ///< For a store: the block loads it again further down.
  Last = Reloaded,
  Fallback = None
};

/// Closes the spiller's edits.
struct RegSpill {
  CGLENS_KIND(Reg, "reg.spill");
  VirtualRegister reg;
  std::int32_t stackSlot = 0;
  std::vector<VirtualRegister> registers; ///< The short ranges that are left round its uses.
  /// The basic allocator also spills a range in another's turn, and this is then the other's.
  std::optional<Decision> decision;
  std::vector<RematRefusal> notRematerialised;
  FastCause fast = FastCause::None;
  CGLENS_DESCRIBED(RegSpill, field("register", reg, role::Subject), field("stackSlot", stackSlot),
                   field("registers", registers), field("decision", decision, Aside),
                   field("notRematerialised", notRematerialised, role::Weighed),
                   field("fast", fast, role::NotInJson));
};

/// The fast allocator loads a value. It works upwards, so the store is a later step.
struct RegReload {
  CGLENS_KIND(Reg, "reg.reload");
  VirtualRegister reg;
  PhysicalRegister physical;
  std::int32_t stackSlot = 0;
  FastCause cause = FastCause::None;
  InstructionId after; ///< The call, or the instruction that needs the register.
  CGLENS_DESCRIBED(RegReload, field("register", reg, role::Subject),
                   field("physical", physical, role::Site), field("stackSlot", stackSlot),
                   field("cause", cause), field("after", after, role::MayBeNone | role::Weighed));
};

/// As allocation ends, stores of one value to its slot give way to fewer or colder ones.
struct RegHoist {
  CGLENS_KIND(Reg, "reg.hoist");
  std::int32_t stackSlot = 0;
  std::vector<InstructionId> removed;
  CGLENS_DESCRIBED(RegHoist, field("stackSlot", stackSlot), field("removed", removed));
};

/// The coalescer is done, and has left this copy between two virtual registers.
struct RegKeepCopy {
  enum class Cause : std::uint8_t {
    Unknown,
    Interference, ///< At `at`, one gets a new value while the other is still needed.
    Target,       ///< The target has advised against it.
    Classes,      ///< No class of registers suits both.
    Last = Classes,
    Fallback = Unknown
  };
  CGLENS_KIND(Reg, "reg.keep-copy");
  InstructionId copy;
  VirtualRegister into;
  VirtualRegister from;
  Cause cause = Cause::Unknown;
  InstructionId at; ///< None if it is not known.
  CGLENS_DESCRIBED(RegKeepCopy, field("copy", copy, role::Subject), field("into", into),
                   field("from", from), field("cause", cause),
                   field("at", at, role::MayBeNone | role::Weighed));
};

/// Closes the spiller's edits, when it found that no use needed the stack.
struct RegSpillAvoided {
  CGLENS_KIND(Reg, "reg.spill-avoided");
  VirtualRegister reg;
  std::vector<VirtualRegister> registers;
  std::optional<Decision> decision;
  CGLENS_DESCRIBED(RegSpillAvoided, field("register", reg, role::Subject),
                   field("registers", registers), field("decision", decision, Aside));
};

/// `instruction` computes the value of `original` again.
struct RegRemat {
  CGLENS_KIND(Reg, "reg.remat");
  VirtualRegister reg;
  InstructionId instruction;
  InstructionId original;
  CGLENS_DESCRIBED(RegRemat, field("register", reg, role::Subject),
                   field("instruction", instruction), field("original", original));
};

/// `instruction` takes the place of `original`, and reaches memory where that had `reg`.
struct RegFold {
  CGLENS_KIND(Reg, "reg.fold");
  VirtualRegister reg;
  InstructionId instruction;
  InstructionId original;
  InstructionId load; ///< None if it is a stack slot that is folded in.
  CGLENS_DESCRIBED(RegFold, field("register", reg, role::Subject),
                   field("instruction", instruction), field("original", original),
                   field("load", load, role::MayBeNone));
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
  CGLENS_KIND(Reg, "reg.dead-def");
  InstructionId instruction;
  Fate fate = Fate::Erased;
  bool inTurn = false; ///< It died when an earlier one was removed.
  CGLENS_DESCRIBED(RegDeadDef, field("instruction", instruction, role::Subject),
                   field("fate", fate), field("inTurn", inTurn));
};

struct RegShrink {
  CGLENS_KIND(Reg, "reg.shrink");
  VirtualRegister reg;
  std::vector<InstructionId> died;
  CGLENS_DESCRIBED(RegShrink, field("register", reg, role::Subject),
                   field("died", died, role::IdsOnly));
};

/// Its range has fallen apart, and each piece but the first gets one of `registers`.
struct RegSeparate {
  CGLENS_KIND(Reg, "reg.separate");
  VirtualRegister reg;
  std::vector<VirtualRegister> registers;
  CGLENS_DESCRIBED(RegSeparate, field("register", reg, role::Subject),
                   field("registers", registers));
};

using OfRegisters =
    std::variant<RegCoalesce, RegAssign, RegEvict, RegUnassign, RegSplit, RegSpill, RegSpillAvoided,
                 RegRemat, RegFold, RegDeadDef, RegShrink, RegSeparate, RegDefer, RegExhaust,
                 RegReload, RegHoist, RegKeepCopy>;

} // namespace cglens::trace::event
