#include "engine/record/emission/instruction_printer.h"

#include "engine/record/llvm_version.h"
#include "engine/record/probes/dynamic_class.h"
#include "engine/record/probes/virtual_probe.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/TargetRegistry.h>

namespace cglens::record {

/// What a target that does not name its registers is left with. It must not be called.
[[gnu::weak]] void printNoName() asm(CGLENS_BY_VERSION(
    20, "_ZN", "_ZNK") "4llvm13MCInstPrinter12printRegNameERNS_11raw_ostreamENS_10MCRegisterE");

std::unique_ptr<llvm::MCInstPrinter> makePrinter(const llvm::TargetMachine &target) {
  std::unique_ptr<llvm::MCInstPrinter> printer(target.getTarget().createMCInstPrinter(
      target.getTargetTriple(), version::syntaxOf(target), *target.getMCAsmInfo(),
      *target.getMCInstrInfo(), *target.getMCRegisterInfo()));
  if (printer)
    version::applyOptions(*printer, target);
  return printer;
}

std::string assemblyNameOf(llvm::MCInstPrinter &printer, llvm::MCRegister reg) {
  const auto slot = slotIndexOf(wordsOf(&llvm::MCInstPrinter::printRegName));
  void *const *table = *reinterpret_cast<void *const *const *>(&printer);
  if (!slot || &printNoName == nullptr || table[*slot] == reinterpret_cast<void *>(&printNoName))
    return {};
  // These two assert on a register that is never an operand.
  if (const std::string &kind = DynamicClass(printer).name();
      kind == "VEInstPrinter" || kind == "SystemZHLASMInstPrinter")
    return {};
  std::string printed;
  llvm::raw_string_ostream out(printed);
  printer.printRegName(out, reg);
  const llvm::StringRef name = llvm::StringRef(printed).ltrim("%$");
  const auto isPart = [](char letter) { return llvm::isAlnum(letter) || letter == '_'; };
  return !name.empty() && llvm::isAlpha(name.front()) && llvm::all_of(name, isPart) ? name.str()
                                                                                    : "";
}

ObjectPrinter::ObjectPrinter(const llvm::TargetMachine &target,
                             const llvm::MachineFunction &function)
    : printer_(makePrinter(target)),
      context_(target.getTargetTriple(), target.getMCAsmInfo(), target.getMCRegisterInfo(),
               target.getMCSubtargetInfo()) {
  context_.setUseNamesOnTempLabels(true);
  for (const llvm::MachineBasicBlock &block : function)
    if (block.getSymbol()->getName().empty())
      names_[block.getSymbol()] = context_.getOrCreateSymbol(
          target.getMCAsmInfo()->getPrivateLabelPrefix() + "BB" +
          llvm::Twine(function.getFunctionNumber()) + "_" + llvm::Twine(block.getNumber()));
}

const llvm::MCSymbol *ObjectPrinter::named(const llvm::MCSymbol *symbol) {
  if (!symbol->getName().empty())
    return symbol;
  const llvm::MCSymbol *&name = names_[symbol];
  if (name == nullptr)
    name = context_.createTempSymbol();
  return name;
}

std::string ObjectPrinter::linesOf(const llvm::MCInst &instruction,
                                   const llvm::MCSubtargetInfo &subtarget) {
  if (!printer_)
    return {};
  // Hexagon's printer takes the instructions of a packet one by one.
  if (LLVM_VERSION_MAJOR >= 22 && instruction.getOpcode() == llvm::TargetOpcode::BUNDLE) {
    std::string lines;
    for (const llvm::MCOperand &member : instruction)
      if (const std::string own = member.isInst() ? linesOf(*member.getInst(), subtarget) : "";
          !own.starts_with("\timmext"))
        lines += own;
    return lines;
  }
  llvm::MCInst copy = instruction;
  for (llvm::MCOperand &operand : copy)
    if (const auto *label =
            operand.isExpr() ? llvm::dyn_cast<llvm::MCSymbolRefExpr>(operand.getExpr()) : nullptr;
        label != nullptr && label->getSymbol().getName().empty())
      operand.setExpr(llvm::MCSymbolRefExpr::create(named(&label->getSymbol()), context_));
  std::string printed;
  llvm::raw_string_ostream out(printed);
  printer_->printInst(&copy, 0, "", subtarget, out);
  std::ranges::replace(printed, '\v', '\n'); // It parts the halves of a duplex.
  std::string lines;
  for (const llvm::StringRef line : llvm::split(printed, '\n'))
    lines += "\t" + line.ltrim().str() + "\n";
  return lines;
}

} // namespace cglens::record
