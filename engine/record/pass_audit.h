// A check of the shadows by another route, for scripts/sweep.
//
// With CGLENS_AUDIT_PASSES set to a file's name, LLVM writes each function, as IR or MIR, on both
// sides of each pass. Where the two texts differ, a line with the numbers of the function and the
// pass goes to that file. The trace must not call such a pass idle.
#pragma once

#include "engine/trace/ids.h"

#include <fstream>

namespace llvm {
class Function;
class MachineModuleInfo;
} // namespace llvm

namespace cglens::record {

class PassAudit {
public:
  PassAudit();

  void before(const llvm::Function &function, const llvm::MachineModuleInfo &module);
  void after(const llvm::Function &function, const llvm::MachineModuleInfo &module,
             trace::FunctionId id, trace::PassId pass);

private:
  std::ofstream log_;
  std::string text_;
};

} // namespace cglens::record
