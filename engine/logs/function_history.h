// One function of a log, from dump to dump. It turns each into the edits since the last.
#pragma once

#include "engine/edits/code_mirror.h"
#include "engine/logs/matching.h"
#include "engine/trace/writer.h"

#include <map>

namespace cglens::logs {

/// The physical registers that a log has named so far. A trace needs them as a CPU's.
class RegisterNames {
public:
  explicit RegisterNames(trace::Writer &writer) : writer_(writer) {}

  /// Throws TraceError past the limit.
  trace::PhysicalRegister numberOf(const std::string &name);
  /// Each new name costs a copy of the list, so past some number only live-ins are added.
  bool hasRoomFor(const std::string &name) const {
    return numbers_.contains(name) || (written_ < 200 && numbers_.size() < 2048);
  }
  /// One that has all of them.
  trace::SubtargetId subtarget();

private:
  trace::Writer &writer_;
  trace::Subtarget cpu_{.registers = {{.name = "noreg"}}};
  std::map<std::string, std::uint32_t> numbers_;
  std::uint32_t written_ = 0;
  bool grown_ = true;
};

class FunctionHistory {
public:
  FunctionHistory(trace::Writer &writer, trace::FunctionId id, RegisterNames &registers)
      : writer_(writer), id_(id), registers_(registers) {}

  /// Nothing if the function is as it was.
  std::optional<trace::CodeDelta> advance(PrintedFunction next);
  const PrintedFunction &latest() const { return latest_; }

private:
  class Describer;
  trace::ScopeId scopeOf(const std::string &file);

  trace::Writer &writer_;
  trace::FunctionId id_;
  RegisterNames &registers_;
  edits::CodeMirror mirror_;
  PrintedFunction latest_;
  std::vector<trace::BlockId> blocks_;           ///< Those of `latest_`, in order,
  std::vector<trace::Instruction> instructions_; ///< and their code.
  std::uint32_t blockCount_ = 0;
  std::uint32_t instructionCount_ = 0;
  trace::SubtargetId subtarget_;
  std::uint32_t registersKnown_ = 0; ///< The highest number that `subtarget_` is known to have.
  std::map<std::string, trace::ScopeId> scopes_;
};

} // namespace cglens::logs
