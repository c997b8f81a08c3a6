#include "engine/analysis/checks/findings.h"

#include <set>

namespace cglens::analysis {
namespace {

using replay::StepIndex;
using Identity = decltype(Violation().identity());

class Locator {
public:
  /// `edits` are the steps of one pass that changed the code.
  Locator(const replay::Timeline &timeline, const std::vector<StepIndex> &edits)
      : timeline_(timeline), edits_(edits) {}

  Finding locate(const Violation &violation) {
    const StepIndex step =
        *std::partition_point(edits_.begin(), edits_.end() - 1,
                              [&](StepIndex edit) { return after(edit, violation) == nullptr; });
    return {step, step == edits_.back() ? violation : *after(step, violation)};
  }

private:
  const Violation *after(StepIndex step, const Violation &wanted) {
    const auto [entry, isNew] = known_.try_emplace({step, wanted.rule});
    if (isNew) {
      timeline_.seek(state_, step + 1);
      entry->second = violationsOf(std::span(&wanted.rule, 1), timeline_, state_);
    }
    const auto found = std::ranges::find(entry->second, wanted.identity(), &Violation::identity);
    return found != entry->second.end() ? &*found : nullptr;
  }

  const replay::Timeline &timeline_;
  const std::vector<StepIndex> &edits_;
  replay::State state_;
  std::map<std::pair<StepIndex, Rule>, std::vector<Violation>> known_;
};

/// The verifier runs as a pass of its own, after the one that is at fault.
Finding findingOf(const trace::event::Crash &crash, StepIndex step, StepIndex latestEdit) {
  if (crash.ownFault)
    return {step,
            {Rule::Crash,
             {},
             {},
             0,
             "cglens's recorder crashes in its own code, so nothing later is checked: " +
                 crash.message}};
  if (!crash.message.ends_with("machine code errors."))
    return {step, {Rule::Crash, {}, {}, 0, "LLVM stops: " + crash.message}};
  std::string reason = crash.report.substr(0, crash.report.find('\n'));
  reason.erase(0, reason.find_first_not_of("* "));
  reason.erase(reason.find_last_not_of("* !.") + 1);
  return {latestEdit,
          {Rule::Verifier,
           crash.blocks.empty() ? trace::BlockId() : crash.blocks[0],
           {},
           0,
           "LLVM's verifier rejects the code. " + (reason.empty() ? crash.message : reason + ".")}};
}

} // namespace

Findings::Findings(const replay::Timeline &timeline) {
  replay::State state;
  std::set<Identity> standing;
  std::vector<StepIndex> edits;
  StepIndex latestEdit = 0;
  for (StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    state.apply(step);
    if (step.code)
      edits.push_back(index);
    if (step.as<trace::event::SchedRegion>() != nullptr)
      for (Violation &violation : violationsOfSchedule(state))
        all.push_back({index, std::move(violation)});
    if (const auto *crash = step.as<trace::event::Crash>())
      all.push_back(findingOf(*crash, index, latestEdit));
    else if (step.depth == 0 && !edits.empty()) {
      Locator locator(timeline, edits);
      std::set<Identity> now;
      for (const Violation &violation : violationsOf(RulesOfState, timeline, state))
        if (now.insert(violation.identity()).second && !standing.contains(violation.identity()))
          all.push_back(locator.locate(violation));
      standing = std::move(now);
      latestEdit = index;
      edits.clear();
    }
  }
  std::ranges::sort(
      all, {}, [](const Finding &one) { return std::pair(one.step, one.violation.identity()); });
}

} // namespace cglens::analysis
