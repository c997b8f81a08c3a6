// The debug info that a machine function keeps beside its instructions.
#pragma once

#include "engine/record/shadow/machine_shadow.h"

#include <set>

namespace cglens::record {

class DebugTables {
public:
  /// Writes the entries that are new since the last call.
  void write(MachineShadow &shadow, FunctionTables &tables, WriterThread &writer,
             trace::FunctionId id);

private:
  std::set<trace::ValueNumber> substituted_;
  std::set<std::uint32_t> phis_;
  std::size_t substitutions_ = 0;
  bool wroteFrameVariables_ = false;
};

/// With `laidOut`, each has its register and offset.
std::vector<trace::FrameVariable> frameVariablesOf(const llvm::MachineFunction &function,
                                                   FunctionTables &tables, bool laidOut);

} // namespace cglens::record
