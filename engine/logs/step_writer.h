// Turns the dumps of a log into the steps of its functions.
#pragma once

#include "engine/logs/crash_report.h"
#include "engine/logs/function_history.h"
#include "engine/logs/heading.h"

#include <deque>
#include <set>

namespace cglens::logs {

class StepWriter {
public:
  StepWriter(trace::Writer &writer, std::vector<std::string> wanted)
      : writer_(writer), wanted_(std::move(wanted)), registers_(writer) {}

  void beginDump(Heading heading);
  /// It is part of a dump of the whole module.
  void setInModule() { inModule_ = true; }
  void add(PrintedFunction printed);
  /// Gives the function that has been given a last step for it, if any.
  trace::FunctionId addCrash(const CrashReport &report);
  void finish();

  bool isEmpty() const { return functions_.empty(); }
  bool hasHiddenLoops() const { return hasHiddenLoops_; }

private:
  using Evidence = trace::event::Pass::Evidence;
  struct Function {
    trace::FunctionId id;
    std::optional<FunctionHistory> history; ///< Absent if it is not wanted.
    std::map<std::string, std::uint32_t> runs;
    std::set<std::string> loopPasses; ///< Those that have run since the last other pass.
    bool begun = false;
    bool behind = false; ///< A loop pass has changed it since its last whole dump.
    bool isMachine() const { return history->latest().level == trace::Level::Machine; }
  };

  Function &function(const std::string &name);
  Function *known(const std::string &name);
  void addLoop(const PrintedFunction &loop);
  void write(Function &function, const Heading &heading, trace::Event event,
             std::optional<trace::CodeDelta> code = {});
  void writePass(Function &function, Evidence evidence, std::optional<trace::CodeDelta> code = {});

  trace::Writer &writer_;
  std::vector<std::string> wanted_;
  RegisterNames registers_;
  std::deque<Function> functions_;
  std::map<std::string, Function *> byName_;
  std::map<std::pair<std::string, std::uint32_t>, trace::PassId> passes_;
  Heading heading_;
  bool inModule_ = false;
  Function *current_ = nullptr; ///< The latest that was dumped alone.
  bool hasHiddenLoops_ = false;
};

} // namespace cglens::logs
