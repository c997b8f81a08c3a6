// What LLVM may leave out: the passes that ask its gate, and the rewrites that ask a debug counter.
// This notes each question, and says no to those that an experiment omits.
#pragma once

#include "engine/record/llvm_version.h"
#include "engine/trace/run.h"
#include "engine/trace/run_events.h"

#include <llvm/IR/OptBisect.h>

namespace cglens::record {

class OptionalWork final : llvm::OptPassGate {
public:
  /// The user's own -opt-bisect-limit, -opt-disable and -debug-counter still have their say.
  OptionalWork(llvm::LLVMContext &context, const std::vector<trace::Omission> &omissions);

  /// `function` is empty for a pass over the module.
  void beginPass(std::string_view function, const trace::PassInfo &pass);
  /// What the running pass has asked so far.
  trace::event::Pass asked(trace::BlockId loop) const;
  bool mayRewrite(llvm::StringRef counter);
  /// The place of the latest question to a counter, unless it has been taken before.
  std::optional<std::uint32_t> takeCounted() { return std::exchange(counted_, std::nullopt); }

private:
  bool shouldRunPass(llvm::StringRef name, llvm::StringRef unit) CGLENS_SINCE(21, const) override;
  bool isEnabled() const override { return true; }

  llvm::OptPassGate &users_;
  const std::vector<trace::Omission> &omissions_;
  std::vector<const trace::Omission *> inForce_;
  mutable trace::event::Pass asked_;
  std::optional<std::uint32_t> counted_;
};

} // namespace cglens::record
