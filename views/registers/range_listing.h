// The rows of a listing that live ranges are drawn beside, and which row each thing has.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "views/canvas/code_lines.h"
#include "views/canvas/sheet.h"

namespace cglens::views {

struct RangeListing {
  /// It begins with `blankRows`, which a heading may cover.
  RangeListing(const replay::Cursor &cursor, const CodeLines &code, std::size_t blankRows = 0);

  /// The first and the last. Absent for a block that is not listed.
  std::optional<std::pair<std::size_t, std::size_t>> rowsOf(const analysis::Span &span) const;

  std::vector<Row> rows;
  std::unordered_map<trace::InstructionId, std::size_t> rowOf;
  std::unordered_map<trace::BlockId, std::pair<std::size_t, std::size_t>> extents;
  std::map<analysis::Value, std::set<std::size_t>> uses;

private:
  void noteUses(const trace::Instruction &instruction);
};

} // namespace cglens::views
