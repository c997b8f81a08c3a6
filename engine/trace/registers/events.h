// The steps of coalescing and register allocation.
#pragma once

#include "engine/trace/code.h"
#include "engine/trace/kind.h"

#include <string_view>

namespace cglens::trace::event {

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
  CGLENS_DESCRIBED(RegAssign, field("register", reg, role::Subject),
                   field("physical", physical, role::Site), field("hinted", hinted));
};

struct RegEvict {
  CGLENS_KIND(Reg, "reg.evict");
  VirtualRegister reg;
  PhysicalRegister physical;
  VirtualRegister by;
  float weight = 0; ///< What it would cost to spill. Infinite if it cannot be.
  float weightOfOther = 0;
  CGLENS_DESCRIBED(RegEvict, field("register", reg, role::Subject), field("physical", physical),
                   field("by", by), field("weight", weight, role::NotInJson),
                   field("weightOfOther", weightOfOther, role::NotInJson));
};

/// It gives its register up because its range is about to change, or to take a better one.
struct RegUnassign {
  CGLENS_KIND(Reg, "reg.unassign");
  VirtualRegister reg;
  PhysicalRegister physical;
  CGLENS_DESCRIBED(RegUnassign, field("register", reg, role::Subject), field("physical", physical));
};

/// Closes the edits that cut a range into parts joined by copies.
struct RegSplit {
  CGLENS_KIND(Reg, "reg.split");
  VirtualRegister reg;
  std::vector<VirtualRegister> registers;
  CGLENS_DESCRIBED(RegSplit, field("register", reg, role::Subject), field("registers", registers));
};

/// Closes the spiller's edits.
struct RegSpill {
  CGLENS_KIND(Reg, "reg.spill");
  VirtualRegister reg;
  std::int32_t stackSlot = 0;
  std::vector<VirtualRegister> registers; ///< The short ranges that are left round its uses.
  CGLENS_DESCRIBED(RegSpill, field("register", reg, role::Subject), field("stackSlot", stackSlot),
                   field("registers", registers));
};

/// Closes the spiller's edits, when it found that no use needed the stack.
struct RegSpillAvoided {
  CGLENS_KIND(Reg, "reg.spill-avoided");
  VirtualRegister reg;
  std::vector<VirtualRegister> registers;
  CGLENS_DESCRIBED(RegSpillAvoided, field("register", reg, role::Subject),
                   field("registers", registers));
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
                 RegRemat, RegFold, RegDeadDef, RegShrink, RegSeparate>;

} // namespace cglens::trace::event
