// One slot tracker for all printing. Making one for each instruction would walk the module each
// time.
#pragma once

#include "engine/trace/name.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>

namespace cglens::record {

class Slots {
public:
  explicit Slots(llvm::Module &module);

  /// The tracker, with the function's unnamed values numbered.
  llvm::ModuleSlotTracker &of(const llvm::Function &function);
  /// The same, but only its arguments and the module's things are sure to be numbered as they are
  /// now.
  llvm::ModuleSlotTracker &roughlyOf(const llvm::Function &function);
  /// The IR has changed, so its values must be numbered again when they are next wanted.
  void outdate() { outdated_ = true; }

  /// Every unnamed instruction or block that these mention must have been lent a name.
  std::string print(const llvm::Instruction &instruction);
  std::string print(const llvm::DbgRecord &record, const llvm::Function &function);

private:
  template <class Printed> std::string printIn(const llvm::Function &function, const Printed &what);

  llvm::ModuleSlotTracker tracker_;
  llvm::LLVMContext spareContext_;
  llvm::Module spareModule_{"", spareContext_};
  llvm::Function *spareFunction_;
  bool outdated_ = false;
  std::unique_ptr<llvm::Module> standIn_;
};

/// Puts printed text on one line, less the addresses that LLVM prints for unnumbered metadata,
/// which would differ from run to run.
std::string tidy(llvm::StringRef printed);
/// As an operand, without its type.
trace::Name spellingOf(const llvm::Value &value, llvm::ModuleSlotTracker &slots);

} // namespace cglens::record
