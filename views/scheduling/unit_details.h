// The parts of the side panes that are about scheduling.
#pragma once

#include "views/panes/article.h"

namespace cglens::views {

/// Its latency and where that is from, depth, height, flags, resources and edges.
void describeUnit(Article &article, const replay::Cursor &cursor, const trace::Unit &unit);
/// The comparisons in order, and who was ready and who was not.
void describePick(Article &article, const replay::Cursor &cursor,
                  const trace::event::SchedPick &pick);

} // namespace cglens::views
