// The pass that applies a person's edits to the one function being recorded.
//
// It is a pass of the pipeline, and preserves no analysis of the code that it edits, so LLVM works
// those out again for the passes after it.
#pragma once

#include "engine/trace/experiment.h"

#include <llvm/Pass.h>

#include <span>

namespace cglens::record {

/// `edits` are those of one boundary, and must outlive the pass.
llvm::Pass *makeWorkbench(std::span<const trace::WorkbenchEdit> edits);
bool isWorkbench(const llvm::Pass &pass);

} // namespace cglens::record
