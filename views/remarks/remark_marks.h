// LLVM's remarks beside the source and the assembly, and in the Selection pane.
#pragma once

#include "views/canvas/sheet.h"

namespace cglens::views {

class Article;

/// For Timeline::derived: those rows of the Source view that have any, each with a tag.
struct RemarkedSource {
  explicit RemarkedSource(const replay::Timeline &timeline);
  std::map<std::size_t, Row> rows;
};

/// Counts them in the heading of their block.
void markRemarksInHeading(Row &row, trace::BlockId block, const replay::Timeline &timeline);

// A link to each.
void describeRemarks(Article &article, const replay::Cursor &cursor, trace::BlockId block);
void describeRemarks(Article &article, const replay::Cursor &cursor, SourceLine line);

} // namespace cglens::views
