// Phrases that the sentences of all three selectors share.
#pragma once

#include "engine/replay/cursor.h"

namespace cglens::analysis {

/// ", in DAGCombiner::visitUDIV", or nothing.
std::string inRule(const replay::Cursor &cursor);
/// "is expanded from i128 to i64"
std::string predicateOf(const trace::Legalization &how);
/// "Expand", as in a title.
std::string verbOf(trace::Action action);
/// Why a legaliser does such a thing.
std::string backgroundOf(trace::Action action);

} // namespace cglens::analysis
