// The rows of a listing that live ranges are drawn beside, and which row each thing has.
#pragma once

#include "engine/analysis/registers/live_range.h"
#include "views/canvas/code_rows.h"
#include "views/canvas/sheet.h"

namespace cglens::views {

/// From and to, in rows. A value is written and last read in the middle of a row.
using Reach = std::pair<double, double>;

/// `changes` has, for each row, how many more registers are needed just after it than before.
void addDemand(std::vector<std::int32_t> &changes, Reach reach, std::size_t registers);

class RangeListing {
public:
  /// It begins with `blankRows`, which a heading may cover.
  RangeListing(const replay::Cursor &cursor, const SceneOptions &options,
               std::size_t blankRows = 0);

  const CodeLines &code() const { return plan_.code(); }
  std::size_t size() const { return plan_.entries().size(); }
  /// With LLVM's slot numbers beside them, and without.
  Rows rows() const;
  Rows plainRows() const { return plan_.finish(&CodeRows::plainRow); }
  /// The first and the last. Absent for a block that is not listed.
  std::optional<std::pair<std::size_t, std::size_t>> rowsOf(const analysis::Span &span) const;
  /// Spans that run on from block to block make one.
  std::vector<Reach> reachesOf(const std::vector<analysis::Span> &spans) const;
  /// Those of calls, in order.
  std::vector<std::size_t> rowsThatClobber(trace::PhysicalRegister reg) const;
  /// Each value with each row that reads it, in order.
  std::vector<std::pair<analysis::Value, std::size_t>> uses() const;

private:
  /// With the row of each instruction that is there and that runs, but for PHIs.
  template <class Visit> void forEachOperand(Visit visit) const;

  static constexpr std::uint32_t NoRow = UINT32_MAX;
  CodeRows plan_;
  std::vector<std::uint32_t> rows_;                              ///< By instruction.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> extents_; ///< By block.
  std::vector<std::pair<std::size_t, const trace::RegisterMask *>> calls_;
};

} // namespace cglens::views
