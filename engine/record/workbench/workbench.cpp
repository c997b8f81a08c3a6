#include "engine/record/workbench/workbench.h"

#include "engine/record/driver/exit_guard.h"
#include "engine/record/llvm_version.h"
#include "engine/record/probes/call.h"
#include "engine/record/recording.h"
#include "engine/record/workbench/utilities.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/BasicAliasAnalysis.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TypeBasedAliasAnalysis.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/StackProtector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Verifier.h>

namespace cglens::record {

namespace {

constexpr llvm::StringLiteral Title = "Workbench";

const char *callOf(const trace::WorkbenchEdit &order) {
  constexpr std::array Calls{"SplitBlock",
                             "SplitEdge",
                             "SplitBlockPredecessors",
                             "MergeBlockIntoPredecessor",
                             "removePredecessor",
                             "DeleteDeadBlock",
                             "FoldSingleEntryPHINodes",
                             "DeleteDeadPHIs",
                             "ReplaceInstWithValue",
                             "FindAvailableLoadedValue"};
  if (order.onMachineCode)
    return order.utility == trace::Utility::SplitEdge ? "SplitCriticalEdge" : "splitAt";
  for (unsigned opcode = llvm::Instruction::BinaryOpsBegin;
       opcode < llvm::Instruction::BinaryOpsEnd; ++opcode)
    if (order.replacement == llvm::Instruction::getOpcodeName(opcode))
      return "ReplaceInstWithInst";
  return Calls.at(static_cast<std::size_t>(order.utility));
}

/// `isSound` runs LLVM's verifier. Code that it rejected already is not held against an edit.
template <class Edit, class Verify>
bool applyAll(std::span<const trace::WorkbenchEdit> orders, FunctionRecording *recording, Edit edit,
              Verify isSound) {
  if (recording == nullptr)
    return false;
  const bool wasSound = isSound();
  for (const trace::WorkbenchEdit &order : orders) {
    Refusal refusal;
    recordCall(
        recording, [&] { refusal = edit(order, *recording); },
        [&] {
          return Closer({trace::event::WorkbenchUse{order.utility, callOf(order), refusal}});
        });
    if (wasSound && !isSound())
      leaveAsCrashed(std::string("LLVM's verifier rejects what ") + callOf(order) + " made");
  }
  return true;
}

class IrWorkbench : public llvm::FunctionPass {
public:
  explicit IrWorkbench(std::span<const trace::WorkbenchEdit> orders)
      : FunctionPass(identity), orders_(orders) {}

  llvm::StringRef getPassName() const override { return Title; }
  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    usage.addRequired<llvm::TargetLibraryInfoWrapperPass>();
    usage.addPreserved<llvm::StackProtector>(); // Running it again would guard the stack twice.
  }
  bool runOnFunction(llvm::Function &function) override {
    const llvm::TargetLibraryInfo &library =
        getAnalysis<llvm::TargetLibraryInfoWrapperPass>().getTLI(function);
    const auto edit = [&](const trace::WorkbenchEdit &order, FunctionRecording &recording) {
      // Made afresh, as the edit before may have changed the CFG.
      llvm::DominatorTree dominators(function);
      llvm::AssumptionCache assumptions(function);
      llvm::BasicAAResult basic(function.getDataLayout(), function, library, assumptions,
                                &dominators);
      auto byType = llvm::TypeBasedAAResult(CGLENS_SINCE(20, /*UsingTypeSanitizer=*/false));
      llvm::AAResults aliases(library);
      aliases.addAAResult(basic);
      aliases.addAAResult(byType);
      return editIr(function, order, recording, aliases);
    };
    return applyAll(orders_, Recording::editing(&function), edit,
                    [&] { return !llvm::verifyFunction(function, &llvm::errs()); });
  }

private:
  static inline char identity = 0;
  std::span<const trace::WorkbenchEdit> orders_;
};

class MachineWorkbench : public llvm::MachineFunctionPass {
public:
  explicit MachineWorkbench(std::span<const trace::WorkbenchEdit> orders)
      : MachineFunctionPass(identity), orders_(orders) {}

  llvm::StringRef getPassName() const override { return Title; }

protected:
  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    return applyAll(
        orders_, Recording::editing(&function),
        [&](const trace::WorkbenchEdit &order, FunctionRecording &recording) {
          return editMachineCode(function, order, recording, *this);
        },
        [&] {
          return function.verify(this, nullptr,
                                 CGLENS_SINCE(20, &llvm::errs(), ) /*AbortOnError=*/false);
        });
  }

private:
  static inline char identity = 0;
  std::span<const trace::WorkbenchEdit> orders_;
};

} // namespace

llvm::Pass *makeWorkbench(std::span<const trace::WorkbenchEdit> edits) {
  if (edits.front().onMachineCode)
    return new MachineWorkbench(edits);
  return new IrWorkbench(edits);
}

bool isWorkbench(const llvm::Pass &pass) { return pass.getPassName() == Title; }

} // namespace cglens::record
