// "Compile without this": LLVM's run beside one that leaves out a pass or a rewrite.
#pragma once

#include "app/window/debugging/compare_window.h"

namespace cglens::app {

/// `own` opens the run on show. `without` branches from it, and its last omission is the new one.
/// With a `variable`, the window also says whether that comes back. It deletes itself when closed.
CompareWindow *compileWithout(const RecordOptions &own, const RecordOptions &without,
                              trace::VariableId variable, const views::Preferences &preferences,
                              QWidget *parent);

} // namespace cglens::app
