// The assembly that each instruction becomes, whatever kind of file is emitted.
#pragma once

#include <llvm/CodeGen/AsmPrinter.h>

namespace cglens::record {

void probeAssembly(llvm::AsmPrinter &printer);

} // namespace cglens::record
