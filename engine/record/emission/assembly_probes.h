// The assembly that each function becomes, whatever kind of file is emitted.
#pragma once

#include <llvm/CodeGen/AsmPrinter.h>

namespace cglens::record {

void probeAssembly(llvm::AsmPrinter &printer);

} // namespace cglens::record
