// Why a wait was inserted: the operations that its counters have in flight, and the operand that
// cannot go ahead until they finish.
//
// LLVM's own score board is private to its pass. This reads the code before the wait, along the
// paths that lead to it, so all that it says is inferred.
#pragma once

#include "engine/analysis/narration/narration.h"

namespace cglens::targets {

void explainWait(const replay::Cursor &cursor, analysis::Narration &told);

} // namespace cglens::targets
