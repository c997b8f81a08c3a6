// Finds a function of a trace by its name, mangled or not.
#pragma once

#include "engine/trace/reader.h"

#include <QString>

namespace cglens::app {

/// Throws UserError, naming the nearest, if there is none or it was not recorded.
const trace::FunctionEntry &findFunction(const trace::Reader &trace, const QString &name);

} // namespace cglens::app
