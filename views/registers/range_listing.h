// The rows of a listing that live ranges are drawn beside, and which row each thing has.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "views/canvas/code_lines.h"
#include "views/canvas/sheet.h"

namespace cglens::views {

/// From and to, in rows. A value is written and last read in the middle of a row.
using Reach = std::pair<double, double>;

/// `changes` has, for each row, how many more registers are needed just after it than before.
void addDemand(std::vector<std::int32_t> &changes, Reach reach, std::size_t registers);

struct RangeListing {
  /// It begins with `blankRows`, which a heading may cover.
  RangeListing(const replay::Cursor &cursor, const CodeLines &code, std::size_t blankRows = 0);

  /// The first and the last. Absent for a block that is not listed.
  std::optional<std::pair<std::size_t, std::size_t>> rowsOf(const analysis::Span &span) const;
  /// Spans that run on from block to block make one.
  std::vector<Reach> reachesOf(const std::vector<analysis::Span> &spans) const;
  /// Those of calls, in order.
  std::vector<std::size_t> rowsThatClobber(trace::PhysicalRegister reg) const;

  std::vector<Row> rows;
  std::unordered_map<trace::InstructionId, std::size_t> rowOf;
  std::unordered_map<trace::BlockId, std::pair<std::size_t, std::size_t>> extents;
  std::map<analysis::Value, std::set<std::size_t>> uses;

private:
  void noteUses(const trace::Instruction &instruction, const replay::Timeline &timeline);

  std::vector<std::pair<std::size_t, const trace::RegisterMask *>> calls_;
};

} // namespace cglens::views
