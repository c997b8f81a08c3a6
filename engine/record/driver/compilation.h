// One run of the back end over one module, set up as llc or clang sets it up.
#pragma once

#include "engine/record/clang/back_end.h"
#include "engine/record/driver/diagnostics.h"
#include "engine/record/driver/llc_flags.h"
#include "engine/record/driver/pipeline.h"
#include "engine/record/llvm_version.h"

#include <llvm/CodeGen/MIRParser/MIRParser.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/LLVMRemarkStreamer.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Target/TargetMachine.h>

namespace cglens::record {

class Compilation {
public:
  /// Parses the input and builds the pipeline. Throws BadInput. `contents` must end before a NUL
  /// and outlive this; `outputName` only goes into debug info, where a format asks for it.
  /// With `clang`, the target is the one that clang would make, and not llc.
  Compilation(const LlcFlags &flags, llvm::MemoryBufferRef contents, bool isMir,
              const std::string &outputName, std::span<const trace::WorkbenchEdit> edits,
              ClangSource source, const ClangBackEnd *clang);

  /// Reads the machine functions of a .mir file, on which LLVM runs its verifier. Throws BadInput.
  void loadMachineCode();
  void run();

  const Pipeline &pipeline() const { return passes_; }
  llvm::Module &module() { return *module_; }
  llvm::TargetMachine &target() { return *target_; }
  llvm::MachineModuleInfo &machineModule() { return machineModule_->getMMI(); }
  const llvm::SmallVectorImpl<char> &output() const { return output_; }
  llvm::StringRef splitDwarf() const { return splitDwarf_; }
  /// LLVM's first error, if it reported any and carried on.
  const std::string &error() const { return error_; }

private:
  void parse(llvm::MemoryBufferRef contents, bool isMir);
  void configureAsLlc(const std::string &outputName);
  void verify(llvm::MemoryBufferRef contents);
  void addNamedPasses();
  void addStandardPasses();

  const LlcFlags &flags_;
  const ClangBackEnd *clang_;
  std::string error_;
  llvm::LLVMContext context_;
  version::RemarksFile remarks_;
  std::unique_ptr<llvm::TargetMachine> target_;
  std::unique_ptr<llvm::MIRParser> mirParser_;
  std::unique_ptr<llvm::Module> module_;
  llvm::SmallString<0> output_;
  llvm::SmallString<0> splitDwarf_;
  llvm::raw_svector_ostream outputStream_{output_};
  llvm::raw_svector_ostream splitDwarfStream_{splitDwarf_};
  Pipeline passes_;
  llvm::MachineModuleInfoWrapperPass *machineModule_ = nullptr; // Owned by passes_.
};

} // namespace cglens::record
