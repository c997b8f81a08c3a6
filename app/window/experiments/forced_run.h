// "Compile with this order": two runs of the real back end, side by side, with llvm-mca's cycles.
#pragma once

#include "app/window/debugging/compare_window.h"

namespace cglens::app {

/// `run` branches from the recorded run. The window deletes itself when it is closed.
CompareWindow *compileWithOrder(RecordOptions run, const trace::ForcedOrder &order,
                                const views::Preferences &preferences, QWidget *parent);

} // namespace cglens::app
