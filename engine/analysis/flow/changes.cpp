#include "engine/analysis/flow/changes.h"
#include "engine/trace/stable_sort.h"

#include "engine/analysis/flow/change_words.h"
#include "engine/analysis/flow/comparison.h"
#include "engine/analysis/flow/licences.h"
#include "engine/analysis/narration/failure_words.h"
#include "engine/replay/ledger.h"

#include <numeric>

namespace cglens::analysis::flow {
namespace {

using replay::StepIndex;
using trace::Instruction;

/// The code at the end of a pass.
struct Side {
  std::shared_ptr<const ValueGraph> graph;
  StepIndex applied = 0;
};

bool isSelected(const ValueGraph &graph) {
  return !graph.items().empty() && std::ranges::none_of(graph.items(), [](const Item &item) {
    return item.instruction->opcode.starts_with("G_");
  });
}

void checkInstructions(Comparison &at) {
  checkReads(at);
  checkEffects(at);
  checkReplacements(at);
  checkMemoryOrder(at);
}

/// Many readers of one value change together. That is one thing that cannot be proved.
void dropRepeats(std::vector<Change> &changes) {
  std::set<std::tuple<trace::InstructionId, trace::InstructionId, trace::VariableId>> seen;
  std::erase_if(changes, [&](const Change &one) {
    return one.verdict == Verdict::Unproven && one.kind == Change::Kind::Value &&
           !one.before.origins.empty() && !one.after.origins.empty() &&
           !seen.emplace(one.before.origins.front().instruction,
                         one.after.origins.front().instruction, one.variable)
                .second;
  });
}

class Follower {
public:
  Follower(const replay::Timeline &timeline, const Conventions &conventions,
           std::span<const std::string> preserving, Changes &result)
      : timeline_(timeline), outline_(timeline.derived<DebugOutline>()), conventions_(conventions),
        preserving_(preserving), result_(result) {}

  void run() {
    // A pass that reports an error goes on with any code at all.
    const StepIndex end = firstFailure(timeline_).value_or(timeline_.size());
    std::vector<StepIndex> edits;
    for (StepIndex index = 0; index < end; ++index) {
      const trace::Step &step = timeline_[index];
      if (step.code) {
        state_.apply(*step.code);
        edits.push_back(index);
        checkFragments(index);
      }
      const bool failsHere =
          index + 1 == end && end < timeline_.size() && timeline_[end].pass == step.pass;
      // From here on its blocks do not say where control goes.
      if (step.pass && timeline_.pass(index).name == conventions_.structuredFrom)
        return;
      if (step.depth == 0 && !edits.empty() && state_.level == trace::Level::Machine && !failsHere)
        passEnds(index, edits);
      if (step.depth == 0)
        edits.clear();
    }
  }

private:
  std::span<const trace::Step> stepsBetween(StepIndex applied, StepIndex last) const {
    return std::span(timeline_.function().steps).subspan(applied, last + 1 - applied);
  }

  Comparison compare(const Side &before, const ValueGraph &after, StepIndex last,
                     Licence licence) const {
    return {*before.graph, after, stepsBetween(before.applied, last), licence, conventions_};
  }

  void passEnds(StepIndex pass, const std::vector<StepIndex> &edits) {
    const Side now{std::make_shared<const ValueGraph>(timeline_, state_), pass + 1};
    result_.lacksAnswers = now.graph->locations().subtarget() == nullptr;
    if (latest_.graph) {
      const Licence licence = licenceOf(timeline_.pass(pass), preserving_);
      if (!setAside_.graph && outline_.isSetAside(pass))
        setAside_ = latest_;
      Comparison at = compare(latest_, *now.graph, pass, licence);
      checkInstructions(at);
      if (!setAside_.graph)
        checkVariables(at, outline_, result_.spoilt);
      if (pass == outline_.propagated)
        checkVariableSlots(at, outline_);
      dropRepeats(at.found);
      narrow(at.found, pass, edits, licence);
      take(at, latest_, pass);
      // While registers are allocated, LLVM keeps the debug values outside the code.
      if (setAside_.graph && !outline_.isSetAside(pass)) {
        const Side then = std::exchange(setAside_, {});
        Comparison since = compare(then, *now.graph, pass, licence);
        checkVariables(since, outline_, result_.spoilt);
        for (Change &change : since.found)
          change.step = pass;
        take(since, then, pass);
      }
    }
    if (latest_.graph || isSelected(*now.graph))
      latest_ = now;
  }

  void take(Comparison &at, const Side &from, StepIndex pass) {
    result_.checked += at.checked;
    result_.trusted += at.trusted.size();
    result_.checkedLocations += at.checkedLocations;
    if (!at.found.empty())
      timeline_.seek(earlier_, from.applied);
    for (Change &change : at.found) {
      change.pass = pass;
      change.since = from.applied;
      change.summary = ChangeWords(timeline_, earlier_, state_).summaryOf(change);
    }
    for (Change &change : at.found)
      add(std::move(change));
    for (const auto &[heir, model] : at.heirs)
      if (const auto known = result_.spoilt.find(model); known != result_.spoilt.end())
        result_.spoilt.emplace(heir, Changes::Spoilt{known->second.change, timeline_.first(pass)});
    for (const trace::InstructionId value : at.altered)
      result_.spoilt[value].until = std::min(result_.spoilt[value].until, pass);
  }

  void add(Change change) {
    if (change.variable && change.verdict == Verdict::Wrong)
      result_.spoilt.emplace(change.instruction, Changes::Spoilt{result_.all.size(), change.step});
    result_.all.push_back(std::move(change));
  }

  /// The step that made, changed or erased the instruction, where that is all there is to it.
  std::optional<StepIndex> stepOf(const Change &change, StepIndex pass) const {
    using Kind = Change::Kind;
    if (change.kind != Kind::Erased && change.kind != Kind::Added &&
        change.kind != Kind::Replaced && change.kind != Kind::Rewritten &&
        (change.former || !change.variable))
      return std::nullopt;
    const auto &ledger = timeline_.derived<replay::Ledger>();
    if (change.kind == Kind::Erased)
      return std::clamp(ledger[change.former].erased.value_or(pass), latest_.applied, pass);
    const std::uint32_t former = latest_.graph->find(change.instruction);
    for (const auto &[step, version] : ledger[change.instruction].versions)
      if (step >= latest_.applied && step <= pass &&
          (former == None || likenessOf(latest_.graph->instruction(former), *version,
                                        latest_.graph->locations()) != Likeness::Same))
        return step;
    return pass;
  }

  // By bisection: the change is there after the step, and was not before.
  void narrow(std::vector<Change> &changes, StepIndex pass, const std::vector<StepIndex> &edits,
              Licence licence) {
    std::map<std::pair<StepIndex, bool>, std::unordered_set<trace::InstructionId>> changedBy;
    const auto isThere = [&](const Change &change, StepIndex step) {
      const bool ofVariable = static_cast<bool>(change.variable);
      const auto [entry, isNew] = changedBy.try_emplace({step, ofVariable});
      if (isNew) {
        timeline_.seek(earlier_, step + 1);
        const ValueGraph graph(timeline_, earlier_);
        Comparison at = compare(latest_, graph, step, licence);
        if (ofVariable)
          checkVariables(at, outline_, result_.spoilt);
        else
          checkInstructions(at);
        for (const Change &one : at.found)
          entry->second.insert(one.instruction);
      }
      return entry->second.contains(change.instruction);
    };
    // Each look costs as much as the pass's own check. When they are used up, the pass is named.
    constexpr std::array<std::size_t, 2> MostLooks{96, 12};
    for (const Verdict verdict : {Verdict::Wrong, Verdict::Unproven})
      for (Change &change : changes) {
        if (change.verdict != verdict)
          continue;
        if (const std::optional<StepIndex> step = stepOf(change, pass))
          change.step = *step;
        else if (changedBy.size() >= MostLooks.at(static_cast<std::size_t>(verdict)))
          change.step = pass;
        else
          change.step = *std::partition_point(edits.begin(), edits.end() - 1, [&](StepIndex edit) {
            return !isThere(change, edit);
          });
      }
  }

  void checkFragments(StepIndex step) {
    for (const Instruction &version : timeline_[step].code->instructions) {
      const auto &value = version.debugValue;
      if (!value || !value->fragment)
        continue;
      const std::uint64_t bits = timeline_.function().variables[value->variable.index()].bits;
      const auto [offset, size] = *value->fragment;
      if (bits == 0 || (offset <= bits && size <= bits - offset) ||
          !outside_.emplace(value->variable, offset, size).second)
        continue;
      Change change{.kind = Change::Kind::Fragment,
                    .verdict = Verdict::Wrong,
                    .instruction = version.id,
                    .variable = value->variable,
                    .step = step,
                    .pass = timeline_.outermost(step),
                    .since = step};
      change.summary = ChangeWords(timeline_, state_, state_).summaryOf(change);
      add(std::move(change));
    }
  }

  const replay::Timeline &timeline_;
  const DebugOutline &outline_;
  const Conventions &conventions_;
  std::span<const std::string> preserving_;
  Changes &result_;
  replay::State state_; ///< Only its code is kept up.
  replay::State earlier_;
  Side latest_;
  Side setAside_;
  std::set<std::tuple<trace::VariableId, std::uint64_t, std::uint64_t>> outside_;
};

} // namespace

Changes::Changes(const replay::Timeline &timeline, const Conventions &conventions,
                 std::span<const std::string> preserving) {
  Follower(timeline, conventions, preserving, *this).run();
  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  stableSort(order, std::less(), [&](std::size_t index) { return all[index].step; });
  std::vector<std::size_t> places(all.size());
  std::vector<Change> sorted;
  for (const std::size_t index : order) {
    places[index] = sorted.size();
    sorted.push_back(std::move(all[index]));
  }
  all = std::move(sorted);
  for (auto &[value, one] : spoilt)
    one.change = places[one.change];
}

const Change *Changes::spoilerOf(trace::InstructionId value, StepIndex step) const {
  const auto found = spoilt.find(value);
  return found != spoilt.end() && found->second.from <= step && step < found->second.until
             ? &all[found->second.change]
             : nullptr;
}

} // namespace cglens::analysis::flow
