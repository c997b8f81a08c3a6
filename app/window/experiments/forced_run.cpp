#include "app/window/experiments/forced_run.h"

#include "app/helpers/cycle_estimate.h"
#include "engine/lab/scheduling/baseline.h"

namespace cglens::app {

namespace {

std::optional<replay::StepIndex> closerOf(const replay::Timeline &timeline,
                                          trace::RegionId region) {
  bool inside = false;
  for (replay::StepIndex index = 0; index < timeline.size(); ++index) {
    const trace::Step &step = timeline[index];
    inside =
        inside || (step.schedule && step.schedule->opens && step.schedule->opens->id == region);
    if (inside && step.as<trace::event::SchedRegion>() != nullptr)
      return index;
  }
  return std::nullopt;
}

QString verdictOf(const CycleEstimate &theirs, const CycleEstimate &ours) {
  if (!theirs.cycles || !ours.cycles)
    return "llvm-mca gives no cycles: " + (theirs.cycles ? ours : theirs).obstacle + ".";
  return QString("llvm-mca, for one pass through this block's final code: %1 cycles in LLVM's "
                 "order, %2 in yours.")
      .arg(*theirs.cycles)
      .arg(*ours.cycles);
}

QString outcomeOf(const replay::Timeline &forced, replay::StepIndex closer,
                  const trace::ForcedOrder &order) {
  const bool picked = forced[closer].as<trace::event::SchedRegion>()->order == order.units;
  if (order.instructions.empty())
    return picked ? "LLVM emitted your order."
                  : "LLVM did not keep your order: it saw a live register in the way.";
  if (!picked)
    return "LLVM did not keep your order: the graph that it built this time does not allow it.";
  const replay::State end = forced.stateAfter(forced.last());
  std::vector<trace::InstructionId> wanted = order.instructions;
  std::erase_if(wanted, [&](trace::InstructionId id) { return !end.has(id); });
  std::vector<trace::InstructionId> emitted;
  for (const trace::BlockId block : end.layout(trace::Level::Machine))
    std::ranges::copy_if(
        end[block].code, std::back_inserter(emitted),
        [&](trace::InstructionId id) { return std::ranges::count(wanted, id) > 0; });
  return emitted == wanted
             ? "LLVM emitted your order."
             : "LLVM's scheduler took your order, but LLVM moved some of it afterwards.";
}

void report(CompareWindow &window, const trace::ForcedOrder &order) {
  const replay::Timeline &own = window.session(true).cursor()->timeline();
  const replay::Timeline &forced = window.session(false).cursor()->timeline();
  const auto ownEnd = closerOf(own, order.region);
  const auto forcedEnd = closerOf(forced, order.region);
  if (!ownEnd || !forcedEnd)
    return;
  window.showSteps({*ownEnd, *forcedEnd});
  const QString opening =
      "An experiment. Any later scheduler is off in both runs, as it would undo the order. " +
      outcomeOf(forced, *forcedEnd, order) + "\n";
  window.showNotice(opening + "Asking llvm-mca…");
  auto *asker = new views::Worker;
  asker->setParent(&window);
  asker->run([&window, opening, region = order.region,
              a = window.session(true).cursor()->sharedTimeline(),
              b = window.session(false).cursor()->sharedTimeline()] {
    return [&window,
            text = opening + verdictOf(estimateCycles(*a, region), estimateCycles(*b, region))] {
      window.showNotice(text);
    };
  });
}

} // namespace

CompareWindow *compileWithOrder(RecordOptions run, const trace::ForcedOrder &order,
                                const std::string &pass, const views::Preferences &preferences,
                                QWidget *parent) {
  trace::Experiment experiment =
      lab::baselineFor(run.experiment.value_or(trace::Experiment()), order, pass);
  run.experiment = experiment;
  RecordOptions forced = run;
  experiment.order = order;
  forced.experiment = experiment;
  auto *window = new CompareWindow(run, "LLVM's order", forced, "Your order", preferences, parent);
  window->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(window, &CompareWindow::ready, window,
                   [window, order] { report(*window, order); });
  return window;
}

} // namespace cglens::app
