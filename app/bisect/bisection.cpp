#include "app/bisect/bisection.h"

#include "app/helpers/files.h"
#include "app/helpers/function_choice.h"
#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/flow/optional_work.h"
#include "engine/analysis/narration/wording.h"
#include "targets/explain.h"
#include "targets/findings.h"
#include "views/thing.h"

namespace cglens::app {
namespace {

using analysis::flow::OptionalPass;
using fmt::format;
using trace::Experiment;
using trace::Omission;
using views::qt;
using Outcome = TestResult::Kind;
using Omissions = std::vector<Omission>;
using TimelinePointer = std::shared_ptr<const replay::Timeline>;

constexpr std::uint32_t Endless = UINT32_MAX;
constexpr auto Unsteady =
    "the test does not give the same answer twice for the same code, so the search means nothing";

Omissions operator+(Omissions some, const Omissions &more) {
  some.insert(some.end(), more.begin(), more.end());
  return some;
}

/// `attempt(n)` does the first n of `count` things. It passes for 0 and fails for all. Gives the
/// place of the thing with which it first fails.
std::size_t firstFailing(std::size_t count, const std::function<Outcome(std::size_t)> &attempt) {
  std::size_t good = 0;
  std::size_t bad = count;
  for (std::set<std::size_t> untestable; good + 1 < bad;) {
    // The nearest to the middle that has not been tried.
    std::optional<std::size_t> next;
    const std::size_t middle = good + (bad - good) / 2;
    for (std::size_t away = 0; !next && middle + away < bad; ++away)
      for (const std::size_t one : {middle + away, middle - std::min(away, middle - good - 1)})
        next = !next && !untestable.contains(one) ? one : next;
    constexpr std::size_t MostUntestable = 32;
    if (!next || untestable.size() > MostUntestable)
      throw UserError("the search cannot go on, as too much that lies between passing and failing "
                      "cannot be tested");
    if (const Outcome outcome = attempt(*next); outcome == Outcome::Untestable)
      untestable.insert(*next);
    else
      (outcome == Outcome::Passes ? good : bad) = *next;
  }
  return good;
}

class Search {
public:
  Search(Trials &trials, const trace::Reader &run, const std::vector<std::string> &suspects)
      : trials_(trials), run_(run), suspects_(suspects) {}

  Bisected run() {
    const Outcome whole = trials_.attempt({}, "As it is");
    if (whole == Outcome::Untestable)
      throw UserError("the code cannot be tested as it is");
    if (whole == Outcome::Passes)
      return {std::nullopt, "The test passes, so there is nothing to look for."};
    // The passes over the whole module count as one more function.
    for (const std::string &function : suspects_)
      parts_.push_back({{function}});
    if (suspects_.size() == run_.functions().size()) {
      parts_.emplace_back();
      for (const trace::PassInfo &pass : run_.passes())
        if (pass.wholeModule)
          parts_.back().push_back({{}, pass.spelling()});
    }
    if (!passes(partsFrom(0), "With every optional pass off"))
      return trySelectors();
    const std::size_t part = firstFailing(parts_.size(), [&](std::size_t count) {
      return attempt(partsFrom(count),
                     format("Optimising only {}", analysis::counted(count, "function")));
    });
    others_ = partsFrom(part + 1);
    return part < suspects_.size() ? searchFunction(suspects_[part]) : searchModule();
  }

private:
  Outcome attempt(const Omissions &omissions, const std::string &what) {
    return trials_.attempt({.omissions = omissions}, qt(what));
  }
  bool passes(const Omissions &omissions, const std::string &what) {
    return attempt(omissions, what) == Outcome::Passes;
  }
  Omissions partsFrom(std::size_t first) const {
    Omissions all;
    for (const Omissions &part : std::span(parts_).subspan(first))
      all.insert(all.end(), part.begin(), part.end());
    return all;
  }

  TimelinePointer record(const std::string &function, const Omissions &omissions = {}) {
    const Recorded &made =
        kept_.emplace_back(trials_.compile({.function = function, .omissions = omissions}));
    if (!made.trace)
      throw UserError(made.job->messages());
    return std::make_shared<replay::Timeline>(made.trace,
                                              findFunction(*made.trace, qt(function)).id);
  }

  /// Runs the test anew on both sides of the answer.
  void confirm(const Experiment &with, const Experiment &without) {
    if (trials_.attempt(with, "Again, with it", true) != Outcome::Fails ||
        trials_.attempt(without, "Again, without it", true) != Outcome::Passes)
      throw UserError(Unsteady);
  }

  Bisected searchModule() {
    const Omissions &all = parts_.back();
    const auto from = [&](std::size_t first) {
      return Omissions(all.begin() + static_cast<std::ptrdiff_t>(first), all.end());
    };
    const std::size_t place = firstFailing(all.size(), [&](std::size_t count) {
      return attempt(from(count), "Up to " + all[count - 1].pass);
    });
    Culprit culprit{
        .pass = *std::ranges::find(run_.passes(), all[place].pass, &trace::PassInfo::spelling),
        .alone = passes({all[place]}, "Without only " + all[place].pass)};
    confirm({.omissions = culprit.alone ? Omissions() : from(place + 1)},
            {.omissions = culprit.alone ? Omissions{all[place]} : from(place)});
    return {culprit,
            format("The test fails with {}, a pass over the whole module, and passes without it{}.",
                   all[place].pass, culprit.alone ? "" : " and the later ones")};
  }

  Bisected searchFunction(const std::string &function) {
    const TimelinePointer timeline = record(function);
    const std::vector<OptionalPass> optional = analysis::flow::optionalPassesOf(*timeline);
    const auto from = [&](std::size_t first) {
      Omissions all = others_;
      for (const OptionalPass &pass : std::span(optional).subspan(first))
        all.push_back({function, pass.spelling});
      return all;
    };
    if (optional.empty())
      throw UserError(Unsteady);
    std::size_t place = firstFailing(optional.size(), [&](std::size_t count) {
      return attempt(from(count), format("In {}, up to {}", timeline->info().demangled,
                                         optional[count - 1].spelling));
    });
    const auto passesWithout = [&](std::size_t one) {
      return passes({{function, optional[one].spelling}}, "Without only " + optional[one].spelling);
    };
    // A fault may do no harm until a later pass builds on it. The value flow knows it sooner.
    std::string evidence;
    std::optional<replay::StepIndex> step;
    for (const analysis::flow::Change &change : timeline->derived<targets::ValueChanges>().all) {
      const auto one = static_cast<std::size_t>(
          std::ranges::find(optional, timeline->pass(change.step).spelling(),
                            &OptionalPass::spelling) -
          optional.begin());
      if (change.verdict == analysis::flow::Verdict::Wrong && !change.variable && one <= place &&
          passesWithout(one)) {
        std::tie(place, step, evidence) =
            std::tuple(one, change.step, " Its value flow is wrong too: " + change.summary);
        break;
      }
    }
    const OptionalPass &pass = optional[place];
    Culprit culprit{function, timeline->pass(pass.step), std::nullopt, step.value_or(pass.step),
                    passesWithout(place)};
    const Omissions rest = culprit.alone ? Omissions() : from(place + 1);
    confirm({.omissions = rest}, {.omissions = rest + Omissions{{function, pass.spelling}}});
    std::string summary = format(
        "In {}, the test fails with {} and passes {}{}.", timeline->info().demangled, pass.spelling,
        pass.selects ? "when it selects instructions as at -O0" : "without it",
        culprit.alone ? "" : ", if the optional passes after it are off too");
    if (!culprit.alone)
      summary += " With those on it still fails, so there may be a second fault.";
    if (pass.rewrites > 0)
      summary += searchRewrites(timeline, pass, rest, culprit);
    return {culprit, summary + evidence};
  }

  std::string searchRewrites(const TimelinePointer &timeline, const OptionalPass &pass,
                             const Omissions &rest, Culprit &culprit) {
    const auto without = [&](std::size_t first, std::uint32_t last = Endless) {
      return rest +
             Omissions{
                 {culprit.function, pass.spelling, {{static_cast<std::uint32_t>(first), last}}}};
    };
    if (!passes(without(0), "With none of what " + pass.counter + " counts"))
      return format(" It fails with none of the rewrites that {} counts too, so the fault is in "
                    "the rest of the pass.",
                    pass.counter);
    const auto place =
        static_cast<std::uint32_t>(firstFailing(pass.rewrites, [&](std::size_t count) {
          return attempt(without(count),
                         format("With {} of its {} counted rewrites", count, pass.rewrites));
        }));
    const bool single = passes(without(place, place), "Without only that rewrite");
    confirm({.omissions = single ? rest : without(place + 1)},
            {.omissions = single ? without(place, place) : without(place)});
    culprit.rewrite = place;
    std::string what;
    if (const std::optional<replay::StepIndex> step =
            analysis::flow::stepOfRewrite(*timeline, pass, place)) {
      culprit.step = step;
      what = targets::explain(replay::Cursor(timeline, *step)).summary;
    } else if (const auto differences =
                   analysis::Comparison(record(culprit.function, without(place + 1)),
                                        record(culprit.function, without(place)), {.debug = true})
                       .differences(1);
               !differences.empty()) {
      what = "With it as A, and without as B: " + differences.front().summary;
    }
    return format(" It also passes without number {} of the rewrites that {} counts{}. That "
                  "rewrite may be right, and only lead to the fault. {}",
                  place, pass.counter, single ? "" : " and those after it", what);
  }

  Bisected trySelectors() {
    const std::string opening = "The test fails with every optional pass off.";
    const std::string &first = suspects_.front();
    const TimelinePointer timeline = record(first);
    const bool isGlobal = analysis::flow::usesGlobalISel(*timeline);
    const Omissions off = partsFrom(0);
    const std::vector<std::string> global{"-global-isel=1", "-global-isel-abort=0"};
    // GlobalISel leaves a function to SelectionDAG if it is told not to select it.
    const auto withOwn = [&](std::size_t count) {
      Experiment experiment{.omissions = off, .llcFlags = global};
      for (std::size_t index = 0; index < suspects_.size(); ++index)
        if ((index < count) != isGlobal)
          experiment.omissions.push_back({suspects_[index], "instruction-select", {{0, Endless}}});
      return experiment;
    };
    const QString other = isGlobal ? "SelectionDAG" : "GlobalISel";
    if (trials_.passes(withOwn(0), "The same, with " + other) &&
        trials_.attempt(withOwn(suspects_.size()), "The same, with its own selector") ==
            Outcome::Fails) {
      const std::size_t place = firstFailing(suspects_.size(), [&](std::size_t count) {
        return trials_.attempt(withOwn(count), "With " + other + " in all but " +
                                                   qt(analysis::counted(count, "function")));
      });
      confirm(withOwn(place + 1), withOwn(place));
      const TimelinePointer own = record(suspects_[place]);
      return blameSelection(*own, true,
                            format("{} It passes when {} selects the instructions of {}.", opening,
                                   other.toStdString(), own->info().demangled));
    }
    const Experiment slow{.omissions = off, .llcFlags = {"-global-isel=0", "-fast-isel=0"}};
    if (trials_.passes(slow, "The same, with SelectionDAG and no FastISel")) {
      confirm({.omissions = off}, slow);
      return blameSelection(
          *timeline, suspects_.size() == 1,
          opening + " It passes when SelectionDAG selects all instructions, and FastISel none.");
    }
    return {std::nullopt,
            opening +
                " It fails with the other selectors too. So the fault is in a pass that cannot be "
                "left out, which `cglens flow` may find; or it is in the input, or the test."};
  }

  static Bisected blameSelection(const replay::Timeline &timeline, bool isTheFunction,
                                 const std::string &summary) {
    const replay::StepIndex step = analysis::flow::selectionOf(timeline);
    return {Culprit{isTheFunction ? timeline.info().name : "", timeline.pass(step), std::nullopt,
                    isTheFunction ? std::optional(step) : std::nullopt},
            summary};
  }

  Trials &trials_;
  const trace::Reader &run_;
  const std::vector<std::string> &suspects_;
  std::vector<Omissions> parts_; ///< All that is optional in each function.
  Omissions others_;             ///< Of the functions after the one at fault.
  std::deque<Recorded> kept_;
};

} // namespace

Bisected bisect(Trials &trials, const trace::Reader &run,
                const std::vector<std::string> &suspects) {
  return Search(trials, run, suspects).run();
}

} // namespace cglens::app
