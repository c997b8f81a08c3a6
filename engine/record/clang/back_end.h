// The code generator as clang sets it up. Clang's own code reads the -cc1 line and makes the
// target, so no option has to be carried over by hand.
#pragma once

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Target/TargetMachine.h>

#include <functional>

namespace cglens::record {

struct ClangBackEnd {
  /// Those after -mllvm, the plugins, the level and the type of file, all of which take effect.
  /// The rest are the nearest that llc has to clang's choices, for writing a test that llc runs.
  std::vector<std::string> llcFlags;
  bool discardsNames = false;
  bool ignoresWarnings = false;
  std::string splitDwarfOutput; ///< Empty unless the debug info goes to a file of its own.
  /// Once LLVM's flags are set. Throws BadInput.
  std::function<std::unique_ptr<llvm::TargetMachine>(llvm::StringRef triple, unsigned level)>
      makeTarget;
  /// Those that clang puts before the target's passes.
  std::function<void(llvm::legacy::PassManager &, llvm::TargetMachine &)> addAnalyses;
};

/// It loads nothing and writes nothing, whatever the line says. Throws BadInput.
ClangBackEnd clangBackEndFor(const std::vector<std::string> &cc1);

} // namespace cglens::record
