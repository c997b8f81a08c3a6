// Writes each register class the first time that a virtual register of the function has it.
#pragma once

#include "engine/record/writer_thread.h"

#include <llvm/ADT/DenseMap.h>

namespace llvm {
class MachineFunction;
class TargetRegisterClass;
} // namespace llvm

namespace cglens::record {

class ClassTable {
public:
  ClassTable(WriterThread &writer, trace::FunctionId id) : writer_(writer), id_(id) {}

  /// As MIR spells it.
  const std::string &nameOf(const llvm::TargetRegisterClass &members,
                            const llvm::MachineFunction &function);
  /// Meets the class of every register. It waits until LLVM has settled which are reserved.
  void read(const llvm::MachineFunction &function);

private:
  WriterThread &writer_;
  trace::FunctionId id_;
  llvm::DenseMap<const llvm::TargetRegisterClass *, std::string> names_;
};

} // namespace cglens::record
