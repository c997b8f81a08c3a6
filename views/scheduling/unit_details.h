// The parts of the side panes that are about scheduling.
#pragma once

#include "views/panes/article.h"

namespace cglens::views {

/// Its latency and where that is from, depth, height, flags, resources and edges.
void describeUnit(Article &article, const replay::Cursor &cursor, const trace::Unit &unit);
/// The comparisons in order, and who was ready and who was not.
/// All the edges between the two.
void describeEdge(Article &article, const replay::Cursor &cursor, trace::UnitNumber from,
                  const trace::Unit &to);
/// A link to a GPU function's peak of pressure, at the steps at which one would ask for it.
void describeOccupancyLimit(Article &article, const replay::Cursor &cursor);
void describePick(Article &article, const replay::Cursor &cursor,
                  const trace::event::SchedPick &pick);

} // namespace cglens::views
