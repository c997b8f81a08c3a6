// A change of value in a side pane: how the value came before the pass, and how it comes now.
#pragma once

#include "engine/analysis/flow/change.h"
#include "views/panes/article.h"

namespace cglens::views {

/// "Wrong code.", "Wrong location." or "Unproven."
QString labelOf(const analysis::flow::Change &change);
void describeChange(Article &article, const replay::Timeline &timeline,
                    const analysis::flow::Change &change);

/// The change by which a debug value names a place that holds something else. Null if there is
/// none.
const analysis::flow::Change *spoilerOf(const replay::Cursor &cursor, trace::InstructionId value);

/// A row for each, with the sign that its line has.
void listOnTheWay(Article &article, const replay::State &state, const replay::Names &names,
                  std::span<const trace::InstructionId> instructions, OnTheWay::Role role);
void describeSupply(Article &article, const replay::State &state, const replay::Names &names,
                    const analysis::flow::Supply &supply, OnTheWay::Role origin,
                    OnTheWay::Role carrier);

} // namespace cglens::views
