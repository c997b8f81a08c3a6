// The flags that a file may choose for itself: those that choose or tune code generation.
//
// A flag is kept only if a list here names it or its family. So a flag that loads code, runs a
// program or names a file is left out, and so is one that nobody has looked at.
#pragma once

#include "engine/input/run_line.h"

namespace cglens::record {

using input::Tool;

struct RunLineFlags {
  std::vector<std::string> kept;
  std::vector<std::string> notices; ///< One for each flag that was left out.
};

/// LLVM's options must be registered, as their types take part in the choice.
RunLineFlags chooseRunLineFlags(const std::vector<std::string> &arguments, Tool tool);

} // namespace cglens::record
