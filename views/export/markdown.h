// A step in words, with its diff, to paste into a code review.
#pragma once

#include "views/export/snapshot.h"

namespace cglens::views {

/// The diff is of the DAG for a step that changes one, and otherwise of the code, in LLVM's full
/// print. Throws ExportError for a snapshot that is of no step.
QByteArray markdownOf(const Snapshot &snapshot);

} // namespace cglens::views
