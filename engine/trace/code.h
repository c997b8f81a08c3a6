// Blocks and instructions, of IR and of machine code alike, and the edits that change them.
#pragma once

#include "engine/trace/flow/behaviour.h"
#include "engine/trace/name.h"
#include "engine/trace/variables/debug_info.h"

#include <variant>

namespace cglens::trace {

enum class Level : std::uint8_t { Ir, Machine, Last = Machine };

enum class OperandKind : std::uint8_t {
  Other, ///< In machine code, `value` and `subRegister` tell it from another of its kind.
  PhysicalRegister, ///< `value` indexes the subtarget's registers; 0 is $noreg.
  VirtualRegister,
  Immediate,
  Block,        ///< `value` is a block's id.
  RegisterMask, ///< `value` indexes the function's masks.
  FrameIndex,
  JumpTable,
  Instruction, ///< In IR: `value` is the id of the instruction whose result is used.
  Argument,
  Symbol,   ///< A global or external name, in `text`.
  Constant, ///< Any constant that is no `Immediate`, spelled in `text`.
  Undefined,
  InstructionReference, ///< `value` is a debug instruction number, `subRegister` its operand.
  TargetIndex, ///< `subRegister` is the target's number for a space, and `value` a place in it.
  Last = TargetIndex,
  Fallback = Other
};

struct Operand {
  enum Flag : std::uint8_t {
    Def = 1,
    Implicit = 2,
    Kill = 4,
    Dead = 8,
    Undef = 16,
    EarlyClobber = 32,
    Debug = 64,
    InternalRead = 128
  };
  OperandKind kind = OperandKind::Other;
  std::int64_t value = 0;
  std::uint8_t flags = 0;
  std::uint32_t subRegister = 0;
  std::optional<std::uint32_t> tiedTo;
  Name text;
  /// Indexes the function's lanes, for a virtual register that has several, and for an immediate
  /// that names a part of the instruction's result.
  std::optional<std::uint32_t> lanes;
  std::uint32_t targetFlags = 0;
  CGLENS_FIELDS(Operand, kind, value, flags, subRegister, tiedTo, text, lanes, targetFlags);

  bool is(Flag flag) const { return (flags & flag) != 0; }
};

/// Stands in an instruction's text for a number that LLVM may change without touching the
/// instruction: a machine block's, or the slot of an unnamed IR value.
inline constexpr char NumberHole = '\x01';
using Numbered = std::variant<BlockId, InstructionId>;
/// No instruction's text may hold this either. On disk it stands for a virtual register.
inline constexpr char RegisterHole = '\x02';

/// What a version of an instruction has from the one before it.
struct Kept {
  std::uint32_t head = 0;     ///< So many bytes from the start of its text,
  std::uint32_t tail = 0;     ///< and from the end.
  std::uint32_t operands = 0; ///< A bit for each position.
  bool behaviour = false;
  CGLENS_FIELDS(Kept, head, tail, operands, behaviour);
};

/// One version of an instruction. A PHI's operands are its inputs: a value, then its block.
struct Instruction {
  enum Flag : std::uint16_t {
    Terminator = 1,
    Branch = 2,
    Call = 4,
    Return = 8,
    Phi = 16,
    Debug = 32,
    Meta = 64, ///< Emits no bytes.
    Barrier = 128,
    FrameSetup = 256,
    FrameDestroy = 512,
    InsideBundle = 1024,
    Copy = 2048,
    MayLoad = 4096,
    MayStore = 8192,
    TakesSlot = 16384 ///< An IR value with no name.
  };
  InstructionId id;
  Name opcode;
  std::string text; ///< As LLVM prints it, less the source location.
  std::uint16_t flags = 0;
  std::vector<Operand> operands;
  Location location;
  Boxed<DebugValue> debugValue;
  std::vector<Numbered> holes;
  std::uint32_t schedClass = 0;
  NodeId emittedFrom;
  InstructionId clonedFrom;
  std::uint32_t debugNumber = 0;
  Transfer transfer;
  Behaviour behaviour;
  // These two exist only on disk; see short_forms.h.
  std::optional<std::uint32_t> repeats; ///< The index of an instruction.
  Kept kept;
  CGLENS_FIELDS(Instruction, id, flags, repeats, kept, text, operands, holes, debugNumber, opcode,
                location, schedClass, emittedFrom, debugValue, clonedFrom, transfer, behaviour);

  bool is(Flag flag) const { return (flags & flag) != 0; }
};

/// The denominator of every branch probability, as in LLVM.
inline constexpr std::uint32_t Certain = 1U << 31U;

struct Successor {
  BlockId block;
  std::optional<std::uint32_t> probability;
  CGLENS_FIELDS(Successor, block, probability);
};

struct LiveIn {
  PhysicalRegister reg;
  std::optional<std::uint64_t> lanes; ///< Absent when all lanes are live.
  CGLENS_FIELDS(LiveIn, reg, lanes);
};

/// One version of a block's header. Its number and its instructions change by edits of their own.
struct Block {
  BlockId id;
  Level level = Level::Ir;
  /// In IR the name, empty if it has none. In machine code what LLVM prints after "bb.N".
  std::string label;
  std::vector<Successor> successors;
  std::vector<LiveIn> liveIns;
  BlockId irBlock;
  bool landingPad = false;
  /// Where LLVM's list of predecessors is not the mirror of its successors: the neighbours that
  /// this block lists, and that do not list it in return.
  std::vector<BlockId> oneSided;
  CGLENS_FIELDS(Block, id, level, label, successors, liveIns, irBlock, landingPad, oneSided);
};

/// Replaces `removed` elements of a list, from `at` on, with `inserted`.
template <class T> struct Splice {
  std::uint32_t at = 0;
  std::uint32_t removed = 0;
  std::vector<T> inserted;
  CGLENS_FIELDS(Splice, at, removed, inserted);
};

struct CodeSplice {
  BlockId block;
  Splice<InstructionId> splice;
  CGLENS_FIELDS(CodeSplice, block, splice);
};

struct BlockNumber {
  BlockId block;
  std::int32_t number = 0; ///< -1 until the block is put into its function.
  CGLENS_FIELDS(BlockNumber, block, number);
};

/// What holds for a function as a whole.
struct FunctionFacts {
  std::uint32_t unnamedArguments = 0; ///< They take the first IR slots.
  SubtargetId subtarget;
  bool ssa = false;
  bool tracksLiveness = false;
  /// Indexes the function's masks: the one that preserves just the reserved registers.
  std::optional<std::uint32_t> reserved;
  bool allocated = false;         ///< It has no virtual registers.
  PhysicalRegister frameRegister; ///< Known once it is allocated, if it has debug info.
  /// Indexes the masks too: the callee-saved registers that the function does not save. They are
  /// live everywhere, and listed nowhere.
  std::optional<std::uint32_t> pristine;
  CGLENS_FIELDS(FunctionFacts, unnamedArguments, subtarget, ssa, tracksLiveness, reserved,
                allocated, frameRegister, pristine);
};

/// What a step does to the code. A block or instruction is made by its first version.
struct CodeDelta {
  Level level = Level::Ir;
  std::vector<Instruction> instructions;
  std::vector<CodeSplice> splices;
  std::vector<Block> blocks;
  std::optional<Splice<BlockId>> layout;
  std::vector<BlockNumber> numbers;
  std::vector<BlockId> erased;
  std::optional<FunctionFacts> facts;
  CGLENS_FIELDS(CodeDelta, level, instructions, splices, blocks, layout, numbers, erased, facts);

  bool empty() const { return *this == CodeDelta{.level = level}; }
};

/// A bit for each register: set if a call preserves it.
struct RegisterMask {
  std::vector<std::uint32_t> words;
  CGLENS_FIELDS(RegisterMask, words);

  bool clobbers(std::uint32_t reg) const {
    return reg / 32 >= words.size() || ((words[reg / 32] >> (reg % 32)) & 1U) == 0;
  }
};

} // namespace cglens::trace
