// Runs something in a copy of the process, where it can neither end the run nor leave a mark on it.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <string>

namespace cglens::record {

/// Gives what `work` wrote, up to its end, a crash, or the end of its time.
std::string runApart(unsigned seconds, llvm::function_ref<void(llvm::raw_ostream &)> work);

} // namespace cglens::record
