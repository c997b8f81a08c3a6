// An IR instruction or debug record as the trace holds it, and a fingerprint of all that shows in
// it.
#pragma once

#include "engine/record/shadow/ir_shadow.h"

namespace cglens::record {

std::uint64_t fingerprint(const llvm::Instruction &instruction);
std::uint64_t fingerprint(const llvm::DbgRecord &record);
/// Tells apart the records of different variables and labels.
std::uint64_t subjectOf(const llvm::DbgRecord &record);

/// In the middle of an edit, an operand may be null.
using IrOperands = llvm::SmallVector<const llvm::Value *, 8>;
IrOperands operandsOf(const llvm::Instruction &instruction);
IrOperands operandsOf(const llvm::DbgRecord &record);

class IrDescriber {
public:
  IrDescriber(const llvm::Function &function, const IrShadow &shadow, FunctionTables &tables,
              Slots &slots)
      : function_(function), shadow_(shadow), tables_(tables), slots_(slots) {}

  trace::Instruction describe(const llvm::Instruction &instruction) const;
  trace::Instruction describe(const llvm::DbgRecord &record) const;

private:
  trace::Operand describeOperand(const llvm::Value *value) const;
  template <class Print>
  void printWithHoles(trace::Instruction &result, const IrOperands &mentioned, Print print) const;

  const llvm::Function &function_;
  const IrShadow &shadow_;
  FunctionTables &tables_;
  Slots &slots_;
};

} // namespace cglens::record
