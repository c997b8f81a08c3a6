// Lets the probe of one of LLVM's utilities quieten the probes of the primitive edits inside it.
#pragma once

#include <llvm/IR/Instruction.h>

namespace cglens::record {

/// Of a pass that edits IR.
struct IrEditState {
  /// While set, edits of blocks and terminators are not read one by one. Replaced values still are.
  bool blockEditsAreOne = false;
  const llvm::Instruction *justReplaced = nullptr;
};

} // namespace cglens::record
