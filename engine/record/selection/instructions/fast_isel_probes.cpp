// FastISel goes up each block, and leaves to the DAG what it cannot select.
#include "engine/record/probes/probe.h"
#include "engine/record/selection/instructions/spans.h"

#include <llvm/IR/Statepoint.h>

namespace cglens::record {
namespace {

using trace::event::FastHandover;
using trace::event::FastSelect;

/// The span stays open, for the debug values that follow.
Spans *begin(const llvm::Instruction *instruction, bool folded = false) {
  Spans *spans = Spans::active();
  if (spans == nullptr)
    return nullptr;
  spans->scrutiny() = Scrutiny::NewOnly;
  spans->open(FastSelect{instruction != nullptr ? spans->function().ir().idOf(instruction)
                                                : trace::InstructionId(),
                         folded});
  return spans;
}

bool end(Spans *spans, bool selected, FastHandover::Extent extent) {
  if (spans != nullptr && selected) {
    spans->keep();
  } else if (spans != nullptr) {
    spans->recast(FastHandover{spans->current<FastSelect>()->instruction, extent});
    spans->close();
  }
  return selected;
}

} // namespace

CGLENS_PROBE(selectFast, "_ZN4llvm8FastISel17selectInstructionEPKNS_11InstructionE", bool,
             void *selector, const llvm::Instruction *instruction) {
  Spans *spans = begin(instruction);
  const bool alone =
      llvm::isa<llvm::CallInst>(instruction) &&
      !llvm::isa<llvm::GCStatepointInst, llvm::GCRelocateInst, llvm::GCResultInst>(instruction);
  return end(spans, selectFast(selector, instruction),
             alone ? FastHandover::Extent::Call : FastHandover::Extent::Block);
}

CGLENS_PROBE(takeArgumentsFast, "_ZN4llvm8FastISel14lowerArgumentsEv", bool, void *selector) {
  Spans *spans = begin(nullptr);
  const bool selected = end(spans, takeArgumentsFast(selector), FastHandover::Extent::Arguments);
  if (spans != nullptr)
    spans->close();
  return selected;
}

CGLENS_PROBE(foldLoadFast, "_ZN4llvm8FastISel13tryToFoldLoadEPKNS_8LoadInstEPKNS_11InstructionE",
             bool, void *selector, const llvm::Instruction *load, const llvm::Instruction *user) {
  Spans *spans = begin(load, true);
  const bool folded = foldLoadFast(selector, load, user);
  if (spans != nullptr && !folded)
    spans->close();
  return folded;
}

CGLENS_PROBE(finishBlockFast, "_ZN4llvm8FastISel16finishBasicBlockEv", void, void *selector) {
  if (Spans *spans = Spans::active())
    spans->close();
  finishBlockFast(selector);
}

} // namespace cglens::record
