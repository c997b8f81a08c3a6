// Each of LLVM's optimisation remarks, as a step. They are caught where a remarks file gets them.
#include "engine/record/driver/diagnostics.h"
#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"

#include <llvm/CodeGen/MachineOptimizationRemarkEmitter.h>

namespace cglens::record {
namespace {

using trace::event::Remark;
using Extent = Remark::Extent;
using LlvmRemark = llvm::DiagnosticInfoOptimizationBase;

/// A remark on IR keeps only the block of the instruction that it was made for.
struct LatestSubject {
  llvm::WeakVH instruction;
  std::string name;
};

void remember(llvm::StringRef name, const llvm::Instruction &instruction) {
  if (FunctionRecording *recording = Recording::editing(instruction.getFunction()))
    recording->state<LatestSubject>() = {const_cast<llvm::Instruction *>(&instruction), name.str()};
}

bool onlyCounts(const LlvmRemark &remark) {
  return remark.getPassName() == "size-info" || remark.getPassName() == "asm-printer";
}

/// LLVM gives every remark a block, and for one on the whole function that is the entry.
Extent extentOf(const Remark &remark, bool inEntry) {
  const llvm::StringRef emitter = remark.emitter;
  if (remark.name.starts_with("Loop") || emitter.contains("loop") || emitter == "pipeliner")
    return Extent::Loop;
  const bool whole = remark.column == 0U || remark.name == "OutlinedFunction" ||
                     llvm::is_contained({"prologepilog", "regalloc", "stack-frame-layout",
                                         "stack-protector", KernelTotals.data()},
                                        emitter);
  return inEntry && whole ? Extent::Function : Extent::Block;
}

/// None unless just one has the remark's line and column.
trace::InstructionId onlyOneAt(const Remark &remark, const llvm::MachineBasicBlock &block,
                               const MachineShadow &shadow) {
  const auto isThere = [&](const llvm::MachineInstr &one) {
    const llvm::DebugLoc &location = one.getDebugLoc();
    return !one.isDebugInstr() && location && remark.line == location.getLine() &&
           remark.column == location.getCol();
  };
  return llvm::count_if(block, isThere) == 1 ? shadow.idOf(&*llvm::find_if(block, isThere))
                                             : trace::InstructionId();
}

void tie(Remark &remark, const LlvmRemark &given, FunctionRecording &recording) {
  if (const auto *onCode = llvm::dyn_cast<llvm::DiagnosticInfoMIROptimization>(&given)) {
    const llvm::MachineBasicBlock *block = onCode->getBlock();
    remark.block = recording.knownIdOf(block);
    remark.about = extentOf(remark, block->isEntryBlock());
    if (remark.block && remark.about == Extent::Block)
      remark.instruction = onlyOneAt(remark, *block, recording.machine());
  } else if (const auto *block = llvm::dyn_cast_if_present<llvm::BasicBlock>(
                 llvm::cast<llvm::DiagnosticInfoIROptimization>(given).getCodeRegion())) {
    remark.block = recording.ir().idOf(block);
    remark.about = extentOf(remark, block->isEntryBlock());
    const LatestSubject &subject = recording.state<LatestSubject>();
    if (const auto *instruction = llvm::cast_if_present<llvm::Instruction>(
            static_cast<llvm::Value *>(subject.instruction));
        instruction != nullptr && instruction->getParent() == block && subject.name == remark.name)
      remark.instruction = recording.ir().idOf(instruction);
  }
  if (remark.instruction)
    remark.about = Extent::Instruction;
  else if (!remark.block || remark.about == Extent::Function)
    std::tie(remark.about, remark.block) = std::pair(Extent::Function, trace::BlockId());
}

void note(const LlvmRemark &given, FunctionRecording &recording) {
  Remark remark{.name = given.getRemarkName().str(),
                .message = given.getMsg(),
                .emitter = given.getPassName().str(),
                .type = given.isPassed()     ? Remark::Type::Passed
                        : given.isAnalysis() ? Remark::Type::Analysis
                                             : Remark::Type::Missed};
  if (const llvm::DiagnosticLocation place = given.getLocation();
      place.isValid() && place.getLine() != 0) {
    remark.file = place.getRelativePath();
    remark.line = place.getLine();
    remark.column = place.getColumn();
  }
  tie(remark, given, recording);
  // A total that depends on a callee is an expression, and no number.
  if (std::uint64_t value = 0; remark.emitter == KernelTotals && !given.getArgs().empty() &&
                               !llvm::StringRef(given.getArgs().back().Val).getAsInteger(10, value))
    Recording::active()->writer().add(trace::KernelFigure{recording.id(), remark.name, value});
  recording.interject({std::move(remark)});
}

} // namespace

CGLENS_PROBE(diagnose, "_ZN4llvm11LLVMContext8diagnoseERKNS_14DiagnosticInfoE", void,
             llvm::LLVMContext *context, const llvm::DiagnosticInfo *info) {
  const auto *remark = llvm::dyn_cast<LlvmRemark>(info);
  if (Recording *run = Recording::active();
      run != nullptr && remark != nullptr && !onlyCounts(*remark))
    if (FunctionRecording *recording = run->meet(remark->getFunction()))
      note(*remark, *recording);
  if (remark == nullptr || remark->getPassName() != KernelTotals || isAskedFor(*remark))
    diagnose(context, info);
}

CGLENS_PROBE(makePassed, "_ZN4llvm18OptimizationRemarkC1EPKcNS_9StringRefEPKNS_11InstructionE",
             void, void *remark, const char *emitter, llvm::StringRef name,
             const llvm::Instruction *instruction) {
  remember(name, *instruction);
  makePassed(remark, emitter, name, instruction);
}

CGLENS_PROBE(makeMissed,
             "_ZN4llvm24OptimizationRemarkMissedC1EPKcNS_9StringRefEPKNS_11InstructionE", void,
             void *remark, const char *emitter, llvm::StringRef name,
             const llvm::Instruction *instruction) {
  remember(name, *instruction);
  makeMissed(remark, emitter, name, instruction);
}

} // namespace cglens::record
