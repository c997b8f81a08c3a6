// Source locations, scopes and variables, and LLVM's own history of where each variable lives.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"
#include "engine/trace/storage/deltas.h"

#include <optional>
#include <string>
#include <vector>

namespace cglens::trace {

struct Location {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  ScopeId scope;
  CGLENS_FIELDS(Location, line, column, scope);
};

/// A function body or lexical block. Each inlined copy is a scope of its own, whose parent is the
/// scope of the call.
struct Scope {
  ScopeId parent;
  std::string function; ///< Empty for a lexical block.
  std::string file;
  std::uint32_t line = 0;
  std::optional<Location> inlinedAt;
  CGLENS_FIELDS(Scope, parent, function, file, line, inlinedAt);
};

struct Variable {
  std::string name;
  ScopeId scope;
  std::uint32_t line = 0;
  std::uint32_t argument = 0; ///< From 1; 0 for a local.
  std::uint64_t bits = 0;     ///< 0 when the size is unknown.
  CGLENS_FIELDS(Variable, name, scope, line, argument, bits);
};

struct Fragment {
  std::uint64_t offset = 0;
  std::uint64_t bits = 0;
  CGLENS_FIELDS(Fragment, offset, bits);
};

/// What a debug instruction says of its variable. Its locations are the operands marked `Debug`.
struct DebugValue {
  VariableId variable;
  /// DIExpression elements, less the fragment, in the one form that LLVM gives equivalent ones.
  std::vector<std::uint64_t> expression;
  std::optional<Fragment> fragment;
  bool indirect = false;
  bool entryValue = false;
  /// What the expression does to its locations, as in "DW_OP_plus_uconst 4".
  std::string operations;
  CGLENS_FIELDS(DebugValue, variable, expression, fragment, indirect, entryValue, operations);
};

/// A value as DBG_INSTR_REF names it: an instruction's debug number, and one of its operands.
struct ValueNumber {
  std::uint32_t instruction = 0;
  std::uint32_t operand = 0;
  CGLENS_FIELDS(ValueNumber, instruction, operand);
  auto operator<=>(const ValueNumber &) const = default;
};

/// Stands for an instruction's store, where a spill was folded into it.
inline constexpr std::uint32_t MemoryOperand = 1'000'000;

/// When an instruction is replaced, references to `from` are to be read as `to`.
struct Substitution {
  ValueNumber from;
  ValueNumber to;
  CGLENS_FIELDS(Substitution, from, to);
};

/// A numbered PHI that has been eliminated. LLVM keeps it aside until registers are allocated.
struct PhiPosition {
  std::uint32_t number = 0;
  BlockId block;
  CGLENS_FIELDS(PhiPosition, number, block);
};

/// A variable that has one stack slot for all its life, and so needs no debug instruction.
struct FrameVariable {
  DebugValue value;
  PhysicalRegister base; ///< The register that `offset` is from; 0 until the frame is laid out.
  std::int64_t offset = 0;
  CGLENS_FIELDS(FrameVariable, value, base, offset);
};

/// An entry of LLVM's DbgValueHistoryMap: a debug value that opens a range, or a clobber.
struct HistoryEntry {
  InstructionId instruction;
  bool clobber = false;
  std::optional<std::uint32_t> endEntry; ///< The later entry that closes the range.
  CGLENS_FIELDS(HistoryEntry, instruction, clobber, endEntry);
};

struct VariableHistory {
  VariableId variable;
  std::vector<HistoryEntry> entries;
  CGLENS_FIELDS(VariableHistory, variable, entries);
};

struct ByteSpan {
  InstructionId instruction;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  CGLENS_FIELDS(ByteSpan, instruction, begin, end);
  CGLENS_RUNNING(Offset, begin, end)
};

/// For a line of assembly that does not begin where its instruction does.
struct LineOffset {
  std::uint32_t line = 0; ///< Indexes the function's assembly.
  std::uint64_t offset = 0;
  CGLENS_FIELDS(LineOffset, line, offset);
};

/// Where the assembler put each instruction, from the start of its function. One that has no bytes
/// may be left out if it lies where the one before it ends.
struct CodeOffsets {
  std::uint64_t size = 0;
  std::vector<ByteSpan> spans;
  std::vector<LineOffset> lines;
  CGLENS_FIELDS(CodeOffsets, size, spans, lines);
};

} // namespace cglens::trace
