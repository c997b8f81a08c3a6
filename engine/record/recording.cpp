#include "engine/record/recording.h"

#include "engine/input/rust_name.h"
#include "engine/record/cfg/motion/outliner_probes.h"
#include "engine/record/cfg/target_hook_probes.h"
#include "engine/record/driver/compilation.h"
#include "engine/record/driver/exit_guard.h"
#include "engine/record/llvm_version.h"
#include "engine/record/probes/features.h"
#include "engine/record/probes/pass_hook.h"
#include "engine/record/registers/live_range_probes.h"
#include "engine/record/selection/instructions/translate_probes.h"
#include "engine/record/selection/target_probes.h"
#include "engine/record/shadow/describe_subtarget.h"
#include "engine/record/workbench/workbench.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/PassInfo.h>

namespace cglens::record {
namespace {

Recording *activeRecording = nullptr;

/// A name for a pass that LLVM has not registered under one.
std::string nameFromTitle(llvm::StringRef title) {
  std::string name;
  for (const char letter : title)
    if (llvm::isAlnum(letter))
      name += llvm::toLower(letter);
    else if (!name.empty() && name.back() != '-')
      name += '-';
  return llvm::StringRef(name).rtrim('-').str();
}

} // namespace

Recording::Recording(WriterThread &writer, Compilation &compilation,
                     std::vector<std::string> wanted, const trace::Experiment &experiment)
    : writer_(writer), compilation_(compilation), wanted_(std::move(wanted)),
      experiment_(experiment),
      optionalWork_(compilation.module().getContext(), experiment.omissions),
      slots_(compilation.module()), offsets_(writer, compilation) {
  activeRecording = this;
  for (const trace::Limitation &limitation : limitations())
    writer.add(limitation);
}

Recording::~Recording() { activeRecording = nullptr; }

Recording *Recording::active() { return activeRecording; }

FunctionRecording *Recording::editing(const llvm::Function *function) {
  const Recording *self = activeRecording;
  if (self == nullptr || !self->pass_ || function == nullptr)
    return nullptr;
  if (self->current_ != nullptr)
    return function == self->currentIr_ ? self->current_->recording.get() : nullptr;
  const Function *entry = self->byIr_.lookup(function);
  return entry != nullptr ? entry->recording.get() : nullptr;
}

FunctionRecording *Recording::editing(const llvm::MachineFunction *function) {
  return function != nullptr ? editing(&function->getFunction()) : nullptr;
}

FunctionRecording *Recording::editing() {
  return activeRecording != nullptr && activeRecording->current_ != nullptr
             ? editing(activeRecording->currentIr_)
             : nullptr;
}

llvm::MachineModuleInfo &Recording::machineModule() { return compilation_.machineModule(); }

Recording::Function &Recording::open(const llvm::Function &function) {
  if (Function *known = byIr_.lookup(&function))
    return *known;
  trace::FunctionInfo info{.name = function.getName().str()};
  if (info.name.empty())
    info.name = std::to_string(functions_.size());
  info.demangled = input::tidyRustName(llvm::demangle(info.name));
  info.cpu = function.getFnAttribute("target-cpu").getValueAsString();
  info.recorded = wanted_.empty() || llvm::is_contained(wanted_, info.name) ||
                  llvm::is_contained(wanted_, info.demangled);
  writer_.add(info);

  Function &entry = functions_.emplace_back();
  entry.id = trace::FunctionId(functions_.size() - 1);
  entry.name = info.name;
  entry.recorded = info.recorded;
  entry.ir = const_cast<llvm::Function *>(&function);
  byIr_[&function] = &entry;
  if (info.recorded)
    entry.recording = std::make_unique<FunctionRecording>(*this, entry.id, function);
  return entry;
}

void Recording::openFunctions() {
  current_ = nullptr;
  for (const llvm::Function &function : compilation_.module())
    if (!function.isDeclaration() && !function.hasAvailableExternallyLinkage())
      open(function);
  writer_.flushRun();
}

FunctionRecording *Recording::meet(const llvm::Function &function) {
  if (pass_ && current_ == nullptr && !function.isDeclaration() &&
      !function.hasAvailableExternallyLinkage())
    open(function);
  return editing(&function);
}

void Recording::openBeforeVerifying(const llvm::Function &function) {
  if (!pass_)
    current_ = &open(function);
}

trace::PassId Recording::declare(const llvm::Pass &pass, bool wholeModule) {
  trace::PassId &id = passIds_[&pass];
  if (id)
    return id;
  const llvm::PassInfo *registered = llvm::Pass::lookupPassInfo(pass.getPassID());
  trace::PassInfo info{.title = pass.getPassName().str(), .wholeModule = wholeModule};
  info.name =
      registered != nullptr ? registered->getPassArgument().str() : nameFromTitle(info.title);
  // Some, such as stack-protector, are registered as analyses and yet edit the code.
  llvm::AnalysisUsage usage;
  pass.getAnalysisUsage(usage);
  info.analysis = registered != nullptr && registered->isAnalysis() && usage.getPreservesAll();
  info.boundary = compilation_.pipeline().boundaryAfter(pass);
  info.instance = instances_[info.name]++;
  id = trace::PassId(passes_.size());
  writer_.add(passes_.emplace_back(std::move(info)));
  return id;
}

void Recording::beginPass(llvm::Pass &pass, const llvm::Function *function,
                          const llvm::BasicBlock *loop) {
  leaveIfCancelled();
  restartWatchdog();
  if (function != nullptr && function->hasAvailableExternallyLinkage())
    return; // It is never emitted.
  current_ = function != nullptr ? &open(*function) : nullptr;
  currentIr_ = function;
  loop_ = current_ != nullptr && current_->recording ? current_->recording->ir().idOf(loop)
                                                     : trace::BlockId();
  pass_ = declare(pass, function == nullptr);
  running_ = &pass;
  optionalWork_.beginPass(current_ != nullptr ? current_->name : "", passInfo());
  if (current_ != nullptr && current_->recording) {
    lastSite_ = {current_->id, pass_};
    audit_.before(*function, machineModule());
    current_->recording->beginPass(pass);
    PassHook::showAll(*current_->recording);
  }
}

void Recording::endPass() {
  if (!pass_)
    return;
  const bool analysis = passes_[pass_.index()].analysis;
  if (current_ == nullptr) {
    for (Function &function : functions_)
      if (function.ir == nullptr || llvm::cast<llvm::Function>(function.ir)->isDeclaration())
        finish(function);
    openFunctions();
    for (const Function &function : functions_)
      if (function.recording)
        function.recording->endPass(optionalWork_.asked(loop_), analysis);
  } else if (current_->recording) {
    current_->recording->endPass(optionalWork_.asked(loop_), analysis);
    if (freed_.empty())
      audit_.after(*currentIr_, machineModule(), current_->id, pass_);
  }
  writeErrors();
  for (Function *function : std::exchange(freed_, {}))
    finish(*function);
  if (experiment_.stopsAfterEdits && !experiment_.edits.empty() && current_ != nullptr &&
      current_->recording && isWorkbench(*running_) &&
      passInfo().boundary == experiment_.edits.back().boundary) {
    close(trace::Ending::Completed, {});
    endProcess(ExitStatus::Done);
  }
  pass_ = {};
  current_ = nullptr;
}

void Recording::report(trace::event::Crash error) {
  errors_.add(std::move(error), {current_ != nullptr ? current_->id : trace::FunctionId(), pass_},
              lastSite_);
}

void Recording::writeErrors() {
  for (auto &[site, error] : errors_.take())
    if (site.function && functions_[site.function.index()].recorded)
      writer_.add(site.function, trace::Step{std::move(error), site.pass});
}

std::string Recording::closeAfterErrors() {
  const auto [site, error] =
      errors_.first().value_or(ErrorLog::Entry{.error = {compilation_.error()}});
  const std::string message =
      (error.line ? fmt::format("{}:{}:{}: ", error.file, *error.line, error.column.value_or(0))
                  : "") +
      error.message;
  activeRecording = nullptr;
  writeErrors();
  for (Function &function : functions_)
    finish(function);
  writer_.add(stacks_.named());
  writer_.close({.ending = trace::Ending::Crashed,
                 .message = message,
                 .function = site.function,
                 .carriedOn = true});
  const bool inFunction = site.function && error.cause == trace::event::Crash::Cause::Error;
  return (inFunction ? fmt::format("LLVM reports an error in {} on {}: ",
                                   passes_[site.pass.index()].spelling(),
                                   functions_[site.function.index()].name)
                     : "LLVM reports an error: ") +
         message;
}

void Recording::machineCodeFreed(const llvm::MachineFunction &function) {
  if (!pass_)
    return;
  if (Function *entry = byIr_.lookup(&function.getFunction())) {
    if (entry->recording)
      entry->recording->freeze();
    freed_.push_back(entry);
  }
}

void Recording::finish(Function &function) {
  function.recording.reset();
  if (!std::exchange(function.finished, true))
    writer_.finish(function.id);
}

trace::event::Crash Recording::describeCrash(const std::string &message, bool ownFault) const {
  trace::event::Crash crash{
      .message = message, .stack = CallStacks::current(ownFault), .ownFault = ownFault};
  if (current_ == nullptr || !current_->recording)
    return crash;
  if (!current_->recording->circle().empty()) {
    crash.cause = trace::event::Crash::Cause::Circle;
    crash.cycle = current_->recording->circle();
  }
  if (!message.ends_with("machine code errors.") || !current_->recording->hasMachineCode())
    return crash;
  // The verifier has printed its reasons, and will give them again.
  MachineShadow &shadow = current_->recording->machine();
  const std::string report = version::verifierReport(shadow.function());
  for (llvm::StringRef line :
       llvm::split(llvm::StringRef(report).substr(report.find("*** Bad")), '\n')) {
    if (unsigned number = 0; line.consume_front("- basic block: %bb.") &&
                             !line.consumeInteger(10, number) &&
                             number < shadow.function().getNumBlockIDs() &&
                             shadow.function().MBBNumbering[number] != nullptr) {
      if (const trace::BlockId block = shadow.idOf(shadow.function().getBlockNumbered(number));
          !llvm::is_contained(crash.blocks, block))
        crash.blocks.push_back(block);
      crash.report += "- basic block: %bb." + std::to_string(number) + "\n";
    } else if (!line.empty() && !line.starts_with("- function:")) {
      crash.report += line.str() + "\n";
    }
  }
  return crash;
}

std::string Recording::close(trace::Ending ending, std::string message, bool ownFault) {
  activeRecording = nullptr;
  for (const Function &function : functions_)
    if (function.recording)
      function.recording->flush();
  writeErrors();
  if (ending == trace::Ending::Completed)
    for (Function &function : functions_)
      finish(function);
  if (ending == trace::Ending::Crashed) {
    trace::Step crash{describeCrash(message, ownFault), pass_};
    if (current_ != nullptr && current_->recording && current_->recording->blame() && !ownFault &&
        current_->recording->circle().empty())
      current_->recording->blame()(crash, intact_);
    message = crash.as<trace::event::Crash>()->message;
    for (const Function &function : functions_)
      if (function.recording && (current_ == &function || (current_ == nullptr && pass_)))
        writer_.add(function.id, trace::Step(crash));
  }
  writer_.add(stacks_.named());
  writer_.close(
      {ending, message, current_ != nullptr ? current_->id : trace::FunctionId(), ownFault});
  return message;
}

std::string Recording::place() const {
  return (pass_ ? " in " + passes_[pass_.index()].spelling() : "") +
         (current_ != nullptr ? " on " + current_->name : "");
}

trace::SubtargetId Recording::subtarget(const llvm::MachineFunction &function) {
  const auto [entry, isNew] = subtargets_.try_emplace(&function.getSubtarget(), subtargets_.size());
  if (isNew) {
    writer_.add(describeSubtarget(function.getSubtarget()));
    probeBlockHooks(function.getSubtarget());
    probeOutlining(*function.getSubtarget().getInstrInfo());
    probeLowering(*function.getSubtarget().getTargetLowering());
    probeDagHooks(*function.getSubtarget().getTargetLowering());
    probeTranslation(*function.getSubtarget().getTargetLowering());
    probeCoalescing(*function.getSubtarget().getRegisterInfo());
  }
  return entry->second;
}

} // namespace cglens::record
