#include "engine/record/flow/optional_work.h"

#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/DebugCounter.h>

namespace cglens::record {

OptionalWork::OptionalWork(llvm::LLVMContext &context,
                           const std::vector<trace::Omission> &omissions)
    : users_(context.getOptPassGate()), omissions_(omissions) {
  context.setOptPassGate(*this);
  CGLENS_SINCE(22, llvm::DebugCounter::instance().activateAllCounters());
}

void OptionalWork::beginPass(std::string_view function, const trace::PassInfo &pass) {
  asked_ = {};
  counted_.reset();
  inForce_.clear();
  for (const trace::Omission &omission : omissions_)
    if ((omission.function.empty() || omission.function == function) &&
        (omission.pass.empty() || omission.pass == pass.spelling()))
      inForce_.push_back(&omission);
}

trace::event::Pass OptionalWork::asked(trace::BlockId loop) const {
  trace::event::Pass event = asked_;
  event.loop = loop;
  return event;
}

bool OptionalWork::shouldRunPass(llvm::StringRef name, llvm::StringRef unit)
    CGLENS_SINCE(21, const) {
  asked_.optional = true;
  asked_.skipped = (users_.isEnabled() && !users_.shouldRunPass(name, unit)) ||
                   llvm::any_of(inForce_, [](const auto *one) { return !one->rewrites; });
  return !asked_.skipped;
}

bool OptionalWork::mayRewrite(llvm::StringRef counter) {
  // This one counts whole functions, and to say no leaves the function to SelectionDAG.
  if (counter == "globalisel")
    return llvm::none_of(inForce_, [](const auto *one) { return one->rewrites.has_value(); });
  if (asked_.counter.empty())
    asked_.counter = counter;
  counted_ = asked_.rewrites++;
  return llvm::none_of(inForce_, [&](const trace::Omission *one) {
    return one->rewrites && one->rewrites->first <= *counted_ && *counted_ <= one->rewrites->last;
  });
}

#if LLVM_VERSION_MAJOR >= 22
CGLENS_PROBE(askCounter, "_ZN4llvm12DebugCounter17shouldExecuteImplERNS0_11CounterInfoE", bool,
             llvm::DebugCounter::CounterInfo *counter) {
  const bool allowed = askCounter(counter);
  Recording *recording = Recording::active();
  return (recording == nullptr || recording->optionalWork().mayRewrite(counter->Name)) && allowed;
}
#endif

} // namespace cglens::record
