// The errors that LLVM reports and carries on from. Each becomes a step, after that of its pass.
#pragma once

#include "engine/record/writer_thread.h"

#include <optional>

namespace llvm {
class DILocation;
} // namespace llvm

namespace cglens::record {

class ErrorLog {
public:
  struct Site {
    trace::FunctionId function;
    trace::PassId pass;
    trace::InstructionId instruction;
    const llvm::DILocation *location = nullptr;
  };
  struct Entry {
    Site site;
    trace::event::Crash error;
  };

  /// While a probe has set this, it is where an error lies.
  std::optional<Site> &culprit() { return culprit_; }
  /// `running` is where LLVM is. If that is in no function, the error goes to `last`.
  void add(trace::event::Crash error, const Site &running, const Site &last);
  /// Those that have come since the last call.
  std::vector<Entry> take() { return std::exchange(pending_, {}); }
  const std::optional<Entry> &first() const { return first_; }

private:
  std::optional<Site> culprit_;
  std::optional<Entry> first_;
  std::vector<Entry> pending_;
  std::size_t count_ = 0;
};

} // namespace cglens::record
