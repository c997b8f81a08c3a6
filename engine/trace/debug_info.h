// Source locations, scopes and variables, and LLVM's own history of where each variable lives.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"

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
  std::vector<std::uint64_t> expression; ///< DIExpression elements, less the fragment.
  std::optional<Fragment> fragment;
  bool indirect = false;
  bool entryValue = false;
  /// What the expression does to its locations, as in "DW_OP_plus_uconst 4".
  std::string operations;
  CGLENS_FIELDS(DebugValue, variable, expression, fragment, indirect, entryValue, operations);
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
};

/// Where the assembler put each instruction, from the start of its function.
struct CodeOffsets {
  std::uint64_t size = 0;
  std::vector<ByteSpan> spans;
  CGLENS_FIELDS(CodeOffsets, size, spans);
};

} // namespace cglens::trace
