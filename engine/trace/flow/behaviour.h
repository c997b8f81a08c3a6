// The target's answers about a machine instruction, by which its values can be followed.
#pragma once

#include "engine/trace/boxed.h"
#include "engine/trace/fields.h"

#include <optional>
#include <vector>

namespace cglens::trace {

/// The target's answer that an instruction only takes a value from one place to another.
struct Transfer {
  enum class Kind : std::uint8_t { None, Move, Spill, Reload, Last = Reload, Fallback = None };
  Kind kind = Kind::None;
  std::uint32_t from = 0; ///< The operand that a move or a spill reads.
  std::uint32_t to = 0;   ///< The operand that a move or a reload writes.
  std::int32_t slot = 0;  ///< The frame object of a spill or a reload.
  CGLENS_FIELDS(Transfer, kind, from, to, slot);
};

/// The part of a virtual register that an operand names. A virtual register has as many lanes as a
/// physical one of its class has units, and in the same order.
struct Lanes {
  std::uint32_t whole = 1;
  std::vector<std::uint32_t> named; ///< In the order in which a copy of the part has them.
  CGLENS_FIELDS(Lanes, whole, named);
};

/// One of an instruction's memory operands. Pointers and objects are numbered from 1 within their
/// function, and 0 is one that is not known.
struct Access {
  enum Flag : std::uint8_t {
    Load = 1,
    Store = 2,
    Volatile = 4,
    Atomic = 8,
    Invariant = 16 ///< Nothing stores there while the function runs.
  };
  std::uint8_t flags = 0;
  std::uint32_t size = 0; ///< In bytes; 0 if it is not known.
  std::uint32_t pointer = 0;
  std::int64_t offset = 0;  ///< From `pointer`.
  std::uint32_t object = 0; ///< The global or local that it lies in, which overlaps no other.
  std::optional<std::int32_t> slot; ///< The frame object, if LLVM names the access by that.
  CGLENS_FIELDS(Access, flags, size, pointer, offset, object, slot);

  bool is(Flag flag) const { return (flags & flag) != 0; }
};

/// Where the target says that a load or store goes, if that is one operand and a constant.
struct Address {
  std::uint32_t base = 0; ///< The operand.
  std::int64_t offset = 0;
  std::uint32_t size = 0;
  CGLENS_FIELDS(Address, base, offset, size);
};

struct Behaviour {
  enum Flag : std::uint8_t {
    SideEffects = 1, ///< It does something that its operands do not show.
    Predicated = 2,
    DelaySlot = 4 ///< The instruction that is bundled after it runs first.
  };
  std::uint32_t commutable = 0; ///< A bit for each operand that may change places with another.
  std::vector<Access> accesses;
  Boxed<Address> address;
  std::uint8_t flags = 0;
  CGLENS_FIELDS(Behaviour, commutable, accesses, address, flags);

  bool is(Flag flag) const { return (flags & flag) != 0; }
};

} // namespace cglens::trace
