#include "engine/analysis/checks/findings.h"
#include "engine/analysis/narration/failure_words.h"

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
Finding findingOf(const replay::Timeline &timeline, const trace::event::Crash &crash,
                  StepIndex step, StepIndex latestEdit) {
  using Cause = trace::event::Crash::Cause;
  if (crash.ownFault)
    return {step,
            {Rule::Crash,
             {},
             {},
             0,
             "cglens's recorder crashes in its own code, so nothing later is checked: " +
                 crash.message}};
  if (crash.cause == Cause::Circle)
    return {step, {Rule::Crash, {}, {}, 0, "LLVM is stopped: " + causeOf(crash, timeline)}};
  if (const std::string place = sourcePlaceOf(crash); crash.cause != Cause::Stop)
    return {step,
            {Rule::Crash,
             {},
             crash.instruction,
             0,
             "LLVM reports an error" +
                 (crash.cause == Cause::Module ? " in the module"
                  : place.empty()              ? ""
                                               : " at " + place) +
                 ": " + crash.message}};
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

/// Checks the code at the end of each pass that has changed it.
class PassChecker {
public:
  PassChecker(const replay::Timeline &timeline, const Conventions &conventions,
              std::vector<Finding> &found)
      : timeline_(timeline), conventions_(conventions), found_(found),
        selected_(timeline[0].code && timeline[0].code->level == trace::Level::Machine) {}

  /// `edits` are the steps of the pass that changed the code.
  void passEnds(StepIndex pass, const replay::State &state, const std::vector<StepIndex> &edits) {
    const std::string &name = timeline_.pass(pass).name;
    if (!name.empty() && name == conventions_.structuredFrom)
      std::erase(rules_, Rule::Successors);
    if (conventions_.registersAreGlobal && state.level == trace::Level::Machine)
      std::erase(rules_, Rule::Dominance);
    if (!edits.empty())
      check(state, edits);
    selected_ |=
        name == "finalize-isel" || (state.level == trace::Level::Machine && !state.facts.ssa);
    if (selected_)
      std::ranges::move(std::exchange(provisional_, {}), std::back_inserter(found_));
  }

private:
  void check(const replay::State &state, const std::vector<StepIndex> &edits) {
    Locator locator(timeline_, edits);
    std::set<Identity> now;
    for (const Violation &violation : violationsOf(rules_, timeline_, state))
      if (now.insert(violation.identity()).second && !standing_.contains(violation.identity()))
        (violation.provisional ? provisional_ : found_).push_back(locator.locate(violation));
    std::erase_if(provisional_,
                  [&](const Finding &one) { return !now.contains(one.violation.identity()); });
    standing_ = std::move(now);
  }

  const replay::Timeline &timeline_;
  const Conventions &conventions_;
  std::vector<Finding> &found_;
  std::vector<Rule> rules_{RulesOfState.begin(), RulesOfState.end()};
  std::set<Identity> standing_;
  std::vector<Finding> provisional_;
  bool selected_;
};

} // namespace

Findings::Findings(const replay::Timeline &timeline, const Conventions &conventions) {
  PassChecker checker(timeline, conventions, all);
  replay::State state;
  std::vector<StepIndex> edits;
  StepIndex latestEdit = 0;
  // A pass that reports an error goes on with any code at all, so its rules no longer bind it.
  const std::optional<StepIndex> failure = firstFailure(timeline);
  const bool carriesOn =
      failure && *failure > 0 &&
      timeline[*failure].as<trace::event::Crash>()->cause == trace::event::Crash::Cause::Error;
  // A log does not say which instructions are branches, or which registers overlap.
  const StepIndex trusted = timeline.trace().run().isLog() ? 0
                            : carriesOn                    ? *failure - 1
                                                           : timeline.size();
  for (StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    state.apply(step);
    if (step.code)
      edits.push_back(index);
    if (step.as<trace::event::SchedRegion>() != nullptr)
      for (Violation &violation : violationsOfSchedule(state))
        all.push_back({index, std::move(violation)});
    if (const auto *crash = step.as<trace::event::Crash>()) {
      all.push_back(findingOf(timeline, *crash, index, latestEdit));
    } else if (step.depth == 0 && index < trusted) {
      checker.passEnds(index, state, edits);
      latestEdit = edits.empty() ? latestEdit : index;
      edits.clear();
    }
  }
  std::ranges::sort(
      all, {}, [](const Finding &one) { return std::pair(one.step, one.violation.identity()); });
}

} // namespace cglens::analysis
