// The target's own printer of machine instructions and registers.
#pragma once

#include <llvm/MC/MCInstPrinter.h>

#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCSymbol.h>
#include <memory>
#include <string>

namespace llvm {
class MachineFunction;
class TargetMachine;
} // namespace llvm

namespace cglens::record {

/// In the syntax that the flags ask for. Null for a target that has none.
std::unique_ptr<llvm::MCInstPrinter> makePrinter(const llvm::TargetMachine &target);

/// Without a sign such as '%' before it. Empty if the target prints it as a number, or not at all.
std::string assemblyNameOf(llvm::MCInstPrinter &printer, llvm::MCRegister reg);

/// In an object file a temporary label has no name. This prints it with the one that it would have
/// in assembly, or near enough, and leaves LLVM's own symbol as it is.
class ObjectPrinter {
public:
  ObjectPrinter(const llvm::TargetMachine &target, const llvm::MachineFunction &function);

  std::string lineOf(const llvm::MCSymbol &label) { return named(&label)->getName().str() + ":\n"; }
  std::string linesOf(const llvm::MCInst &instruction, const llvm::MCSubtargetInfo &subtarget);

private:
  const llvm::MCSymbol *named(const llvm::MCSymbol *symbol);

  std::unique_ptr<llvm::MCInstPrinter> printer_;
  llvm::MCContext context_;
  llvm::DenseMap<const llvm::MCSymbol *, const llvm::MCSymbol *> names_;
};

} // namespace cglens::record
