#include "app/window/experiments/forced_run.h"

#include "app/helpers/cycle_estimate.h"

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

void report(CompareWindow &window, const trace::ForcedOrder &order) {
  const replay::Timeline &own = window.session(true).cursor()->timeline();
  const replay::Timeline &forced = window.session(false).cursor()->timeline();
  const auto ownEnd = closerOf(own, order.region);
  const auto forcedEnd = closerOf(forced, order.region);
  if (!ownEnd || !forcedEnd)
    return;
  window.showSteps({*ownEnd, *forcedEnd});
  const QString opening =
      QString("An experiment. The schedulers after instruction selection are off in both runs, as "
              "they would undo the order. ") +
      (forced[*forcedEnd].as<trace::event::SchedRegion>()->order == order.units
           ? "LLVM emitted your order.\n"
           : "LLVM did not keep your order: it saw a live register in the way.\n");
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
                                const views::Preferences &preferences, QWidget *parent) {
  trace::Experiment experiment = run.experiment.value_or(trace::Experiment());
  std::erase_if(experiment.edits,
                [](const trace::WorkbenchEdit &edit) { return edit.onMachineCode; });
  run.experiment = experiment = {
      .function = experiment.function, .edits = experiment.edits, .withoutLaterSchedulers = true};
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
