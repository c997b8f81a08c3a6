#include "engine/record/shadow/slots.h"

#include "engine/record/shadow/text_stream.h"
#include "engine/trace/code.h"

#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {

Slots::Slots(llvm::Module &module)
    : tracker_(&module, /*ShouldInitializeAllMetadata=*/false),
      spareFunction_(llvm::Function::Create(
          llvm::FunctionType::get(llvm::Type::getVoidTy(spareContext_), false),
          llvm::Function::ExternalLinkage, "", spareModule_)) {
  // LLVM walks all the globals of a module each time it prints one instruction of it. An empty
  // stand-in makes that free, and prints the same unless the module has to number its types.
  if (llvm::all_of(module.getIdentifiedStructTypes(),
                   [](const llvm::StructType *type) { return type->hasName(); })) {
    standIn_ = std::make_unique<llvm::Module>("", module.getContext());
    standIn_->setDataLayout(module.getDataLayout());
  }
}

llvm::ModuleSlotTracker &Slots::of(const llvm::Function &function) {
  if (std::exchange(outdated_, false))
    tracker_.incorporateFunction(*spareFunction_);
  return roughlyOf(function);
}

llvm::ModuleSlotTracker &Slots::roughlyOf(const llvm::Function &function) {
  tracker_.incorporateFunction(function);
  return tracker_;
}

template <class Printed>
std::string Slots::printIn(const llvm::Function &function, const Printed &what) {
  roughlyOf(function).getLocalSlot(
      &function.getEntryBlock()); // Numbers it while its module is its own.
  TextStream out;
  {
    llvm::Module *&parent = const_cast<llvm::Function &>(function).Parent;
    const llvm::SaveAndRestore lend(parent, standIn_ ? standIn_.get() : parent);
    what.print(out, tracker_, /*IsForDebug=*/false);
  }
  const llvm::StringRef text = out.text();
  // New metadata or attributes get their numbers only with the whole function.
  if (outdated_ && (text.contains("<0x") || text.contains("#-1"))) {
    of(function);
    return printIn(function, what);
  }
  return tidy(text);
}

std::string Slots::print(const llvm::Instruction &instruction) {
  std::string text = printIn(*instruction.getFunction(), instruction);
  constexpr llvm::StringLiteral Location = ", !dbg !";
  if (const auto at = text.rfind(Location); at != std::string::npos && instruction.getDebugLoc())
    text.erase(at, text.find(',', at + Location.size()) - at);
  return text;
}

std::string Slots::print(const llvm::DbgRecord &record, const llvm::Function &function) {
  return printIn(function, record);
}

trace::Name spellingOf(const llvm::Value &value, llvm::ModuleSlotTracker &slots) {
  TextStream out;
  value.printAsOperand(out, /*PrintType=*/false, slots);
  return trace::Name(out.text());
}

std::string tidy(llvm::StringRef printed) {
  printed = printed.trim();
  const auto isSpecial = [](char letter) {
    return letter == '\n' || letter == '<' || letter == trace::NumberHole ||
           letter == trace::RegisterHole;
  };
  std::string text;
  text.reserve(printed.size());
  while (!printed.empty()) {
    const llvm::StringRef plain =
        printed.take_front(llvm::find_if(printed, isSpecial) - printed.begin());
    text += plain;
    printed = printed.drop_front(plain.size());
    if (printed.starts_with("<0x")) {
      text += "!?";
      printed = printed.split('>').second;
    } else if (printed.consume_front("<")) {
      text += '<';
    } else if (!printed.empty()) {
      text += ' ';
      printed = printed.drop_front().ltrim();
    }
  }
  return text;
}

} // namespace cglens::record
