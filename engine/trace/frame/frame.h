// A function's stack frame, and where values travel into and out of it and its callees.
//
// Offsets count from the stack pointer at the function's entry, as in LLVM's stack-frame-layout
// remark.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"

#include <optional>
#include <string>
#include <vector>

namespace cglens::trace {

/// One version of one of LLVM's frame objects.
struct FrameObject {
  /// The remark's types.
  enum class Kind : std::uint8_t {
    Gone,
    Variable,
    Spill,
    Fixed,
    VariableSized,
    Protector,
    Last = Protector,
    Fallback = Variable
  };
  std::int32_t number = 0; ///< Negative if the caller or the convention fixes its place.
  Kind kind = Kind::Gone;
  std::int64_t size = 0;
  std::uint64_t alignment = 1;
  std::optional<std::int64_t> offset;
  PhysicalRegister saved; ///< The callee-saved register that it keeps, or 0.
  std::vector<VariableId> variables;
  std::string name; ///< Of its alloca.
  // These two count in multiples of the vector length, vscale.
  bool scalable = false;
  std::int64_t scalableOffset = 0;
  bool elsewhere = false; ///< The target keeps it off the stack, as in the lanes of a register.
  CGLENS_FIELDS(FrameObject, number, kind, size, alignment, offset, saved, variables, name,
                scalable, scalableOffset, elsewhere);
};

struct FrameFacts {
  std::optional<std::uint64_t> size;  ///< Absent until the frame is laid out.
  std::uint32_t pushedByCall = 0;     ///< The bytes of a return address that the call has pushed.
  std::uint64_t outgoing = 0;         ///< What the frame sets aside for the arguments of calls.
  std::uint64_t alignment = 1;        ///< Of the stack, or of the strictest object.
  PhysicalRegister returnAddress;     ///< The register that the caller leaves it in, or 0.
  std::vector<BlockId> savePoints;    ///< From shrink-wrapping,
  std::vector<BlockId> restorePoints; ///< as are these.
  bool growsUp = false;
  bool realigned = false;
  /// Where the stack pointer really is at entry. On a few targets LLVM counts from elsewhere.
  std::int64_t entry = 0;
  CGLENS_FIELDS(FrameFacts, size, pushedByCall, outgoing, alignment, returnAddress, savePoints,
                restorePoints, growsUp, realigned, entry);
};

/// A place in which an argument or a result, or a part of one, is handed over.
struct Passage {
  PhysicalRegister reg;
  std::optional<std::uint32_t> argument; ///< Its place among the IR's arguments, from 0.
  std::string value;                     ///< What the IR calls it, if it has a name or is a number.
  InstructionId by;                      ///< The one that puts it there, or takes it.
  std::optional<std::int64_t> offset;    ///< From the stack pointer at the call.
  std::optional<std::int32_t> object;    ///< For one in the caller's frame.
  std::uint64_t size = 0;                ///< Of one in memory.
  CGLENS_FIELDS(Passage, reg, argument, value, by, offset, object, size);
};

/// As instruction selection leaves it.
struct Passing {
  InstructionId call; ///< None for the function's own arguments and results.
  std::string callee; ///< Empty if it is not known.
  std::vector<Passage> arguments;
  std::vector<Passage> results;
  std::uint64_t stackBytes = 0; ///< What the call sets aside, which may be more than it fills.
  CGLENS_FIELDS(Passing, call, callee, arguments, results, stackBytes);
};

struct FrameDelta {
  std::vector<FrameObject> objects;
  std::optional<FrameFacts> facts;
  std::vector<Passing> passings;
  CGLENS_FIELDS(FrameDelta, objects, facts, passings);
};

} // namespace cglens::trace
