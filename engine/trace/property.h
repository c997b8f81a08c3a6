// What a function has besides its blocks and instructions, as rows of text: its frame, its virtual
// registers, its constants and jump tables, and what the target keeps about it.
#pragma once

#include "engine/trace/code.h"

namespace cglens::trace {

/// One version of a row, which its table, number and name tell from the others.
struct Property {
  enum class Table : std::uint8_t {
    Function,    ///< By name,
    Frame,       ///< as is this,
    Target,      ///< and this.
    FrameObject, ///< By LLVM's number, as are the rest. A fixed object's is negative.
    Register,    ///< A virtual register's class or bank, type and flags.
    Hint,
    Constant,
    JumpTable,
    Other,
    Last = Other,
    Fallback = Other
  };

  Table table = Table::Function;
  std::int32_t number = 0;
  std::string value; ///< Empty for a row that is gone, or is back at its default.
  std::string name;
  std::vector<BlockId> blocks; ///< One for each NumberHole in `value`.
  CGLENS_FIELDS(Property, table, number, value, name, blocks);

  auto key() const { return std::tie(table, number, name); }
};

} // namespace cglens::trace
