// "Compile with this order": two runs of the real back end, side by side, with llvm-mca's cycles.
#pragma once

#include "app/window/debugging/compare_window.h"

namespace cglens::app {

/// `run` branches from the recorded run. `pass` scheduled the region. The window deletes itself
/// when it is closed.
CompareWindow *compileWithOrder(RecordOptions run, const trace::ForcedOrder &order,
                                const std::string &pass, const views::Preferences &preferences,
                                QWidget *parent);

} // namespace cglens::app
