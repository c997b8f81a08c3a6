// The run being recorded: which pass is at work, on which functions. Probes start from here.
#pragma once

#include "engine/record/call_stacks.h"
#include "engine/record/emission/code_offsets.h"
#include "engine/record/emission/fixup_probes.h"
#include "engine/record/error_log.h"
#include "engine/record/flow/optional_work.h"
#include "engine/record/function_recording.h"
#include "engine/record/pass_audit.h"
#include "engine/record/writer_thread.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/ValueMap.h>

namespace cglens::record {

class Compilation;
class LineTables;

class Recording {
public:
  /// With no names in `wanted`, every function is recorded.
  Recording(WriterThread &writer, Compilation &compilation, std::vector<std::string> wanted,
            const trace::Experiment &experiment);
  Recording(const Recording &) = delete;
  Recording &operator=(const Recording &) = delete;
  ~Recording();

  /// Null until the input has been read, and once the trace is closed.
  static Recording *active();
  /// Null unless `function` is being recorded and the running pass may be editing it.
  static FunctionRecording *editing(const llvm::Function *function);
  static FunctionRecording *editing(const llvm::MachineFunction *function);
  /// The same, for the one function that the running pass is given.
  static FunctionRecording *editing();

  /// The probes' State for that function. Null if there is none.
  template <class State> static State *state() {
    FunctionRecording *function = editing();
    return function != nullptr ? &function->state<State>() : nullptr;
  }

  /// Declares the module's functions that are new, and records each as it stands.
  void openFunctions();
  /// The same as `editing`, but it also meets a function that the running pass has just made.
  FunctionRecording *meet(const llvm::Function &function);
  /// Records a function that LLVM is about to verify, outside any pass, so that it is kept if
  /// LLVM then aborts.
  void openBeforeVerifying(const llvm::Function &function);

  /// `function` is null for a pass over the whole module, and `loop` for all but a loop pass.
  void beginPass(llvm::Pass &pass, const llvm::Function *function, const llvm::BasicBlock *loop);
  void endPass();
  void machineCodeFreed(const llvm::MachineFunction &function);

  /// LLVM's entry on its crash stack for the running pass. Null between passes.
  const void *&passEntry() { return passEntry_; }
  /// LLVM reports an error, and carries on.
  void report(trace::event::Crash error);
  /// LLVM has run to its end, with errors. Gives a line on the first.
  std::string closeAfterErrors();
  /// LLVM is about to stop at a fatal error of its own, and not at a signal or a limit.
  void setIntact() { intact_ = true; }
  /// Gives the message as the trace has it.
  std::string close(trace::Ending ending, std::string message, bool ownFault = false);
  /// As in " in x86-isel on main"; empty between passes.
  std::string place() const;

  /// Empty in a plain run.
  const trace::Experiment &experiment() const { return experiment_; }
  WriterThread &writer() { return writer_; }
  trace::PassId pass() const { return pass_; }
  const trace::PassInfo &passInfo() const { return passes_[pass_.index()]; }
  llvm::Pass &runningPass() const { return *running_; }
  Slots &slots() { return slots_; }
  CallStacks &stacks() { return stacks_; }
  CodeOffsets &offsets() { return offsets_; }
  /// Null unless source lines are to come from a second compilation.
  LineTables *lineTables() { return lineTables_; }
  void setLineTables(LineTables *tables) { lineTables_ = tables; }
  const Compilation &compilation() const { return compilation_; }
  OptionalWork &optionalWork() { return optionalWork_; }
  ErrorLog &errors() { return errors_; }
  FixupOwners &fixups() { return fixups_; }
  llvm::MachineModuleInfo &machineModule();
  trace::SubtargetId subtarget(const llvm::MachineFunction &function);

private:
  struct Function {
    trace::FunctionId id;
    std::string name;
    llvm::WeakVH ir;
    std::unique_ptr<FunctionRecording> recording; ///< Null if not wanted, or finished.
    bool finished = false;
    bool recorded = false;
  };
  struct KeyedByIdentity : llvm::ValueMapConfig<const llvm::Function *> {
    static constexpr bool FollowRAUW = false;
  };

  Function &open(const llvm::Function &function);
  void finish(Function &function);
  void writeErrors();
  trace::event::Crash describeCrash(const std::string &message, bool ownFault) const;
  trace::PassId declare(const llvm::Pass &pass, bool wholeModule);

  WriterThread &writer_;
  Compilation &compilation_;
  std::vector<std::string> wanted_;
  const trace::Experiment &experiment_;
  OptionalWork optionalWork_;
  Slots slots_;
  CodeOffsets offsets_;
  LineTables *lineTables_ = nullptr;
  CallStacks stacks_;
  ErrorLog errors_;
  ErrorLog::Site lastSite_; ///< The latest function that was recorded, and the latest pass over it.
  FixupOwners fixups_;
  PassAudit audit_;

  std::deque<Function> functions_;
  llvm::ValueMap<const llvm::Function *, Function *, KeyedByIdentity> byIr_;
  std::vector<trace::PassInfo> passes_;
  llvm::DenseMap<const llvm::Pass *, trace::PassId> passIds_;
  llvm::StringMap<std::uint32_t> instances_;
  llvm::DenseMap<const llvm::TargetSubtargetInfo *, trace::SubtargetId> subtargets_;

  trace::PassId pass_;
  llvm::Pass *running_ = nullptr;
  const void *passEntry_ = nullptr;
  trace::BlockId loop_;
  Function *current_ = nullptr;
  const llvm::Function *currentIr_ = nullptr;
  std::vector<Function *> freed_;
  bool intact_ = false;
};

} // namespace cglens::record
