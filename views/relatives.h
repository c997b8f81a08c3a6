// Follows a thing into the other views: a unit to its nodes, a node to what it was emitted as.
#pragma once

#include "engine/replay/cursor.h"
#include "views/thing.h"

namespace cglens::views {

Highlight relativesOf(const std::optional<Thing> &thing, const replay::Cursor &cursor);

/// Where a view that lacks the thing and its relatives should go: its block, and the nearest line.
std::vector<Thing> surroundingsOf(const std::optional<Thing> &thing, const replay::Cursor &cursor);

/// Null unless the unit is of the state's region.
const trace::Unit *findUnit(const replay::State &state, UnitId id);

} // namespace cglens::views
