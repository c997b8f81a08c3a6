// Loads plugins so that their calls into LLVM pass through the probes.
//
// A plugin binds to LLVM by name when it is loaded, after the linker has done its wrapping. So the
// recorder exports all of LLVM but the probed functions, and a small library that is loaded first
// gives those names to the probes. That library also takes the name of the shared libLLVM, so that
// a plugin that was linked with it gets no second copy.
#pragma once

#include <string>

namespace cglens::record {

/// Throws BadInput with the loader's reason.
void loadPlugin(const std::string &path);

} // namespace cglens::record
