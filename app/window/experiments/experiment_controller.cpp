#include "app/window/experiments/experiment_controller.h"

#include "app/window/experiments/allocation_window.h"
#include "app/window/experiments/lab_window.h"
#include "app/window/experiments/omitting_run.h"
#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/flow/optional_work.h"
#include "engine/analysis/workbench/narrate_workbench.h"
#include "engine/analysis/workbench/workbench.h"

#include <QDialogButtonBox>
#include <QInputDialog>
#include <QListWidget>
#include <QMenuBar>
#include <QVBoxLayout>

namespace cglens::app {
namespace {

using trace::Utility;
using views::qt;

enum class Need : std::uint8_t { Instruction, Edge, Block };

Need needOf(Utility utility) {
  if (utility == Utility::SplitBlock || utility == Utility::ReplaceInstruction ||
      utility == Utility::ForwardLoad)
    return Need::Instruction;
  return utility == Utility::SplitEdge || utility == Utility::RemoveSuccessor ? Need::Edge
                                                                              : Need::Block;
}

/// Absent if the selection is not what the utility works on. An instruction stands for its block.
std::optional<trace::WorkbenchEdit> orderFor(Utility utility, const views::Session &session) {
  const replay::State &state = session.cursor()->state();
  trace::WorkbenchEdit order{utility};
  order.instruction = session.selected<trace::InstructionId>().value_or(trace::InstructionId());
  order.block = session.selected<trace::BlockId>().value_or(state.blockOf(order.instruction));
  if (const auto edge = session.selected<views::EdgeId>();
      edge && std::holds_alternative<trace::BlockId>(edge->from) && needOf(utility) == Need::Edge) {
    order.sources = {std::get<trace::BlockId>(edge->from)};
    order.block = std::get<trace::BlockId>(edge->to);
  }
  const bool fits =
      needOf(utility) == Need::Instruction
          ? state.has(order.instruction)
          : state.has(order.block) && (needOf(utility) == Need::Block || !order.sources.empty());
  return fits ? std::optional(order) : std::nullopt;
}

void askForPredecessors(QWidget *parent, const replay::Cursor &cursor,
                        const trace::WorkbenchEdit &order,
                        const std::function<void(const trace::WorkbenchEdit &)> &use) {
  auto *dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Split predecessors");
  auto *list = new QListWidget;
  const analysis::FlowGraph flow(cursor.state());
  std::vector<trace::BlockId> predecessors;
  std::ranges::copy(flow.predecessors(order.block), std::back_inserter(predecessors));
  for (const trace::BlockId block : predecessors)
    (new QListWidgetItem(qt(cursor.names().block(block)), list))->setCheckState(Qt::Checked);
  auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  auto *stack = new QVBoxLayout(dialog);
  stack->addWidget(new views::PlainLabel("", "Which predecessors go through the new block?"));
  stack->addWidget(list);
  stack->addWidget(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, parent, [=] {
    trace::WorkbenchEdit chosen = order;
    for (int row = 0; row < list->count(); ++row)
      if (list->item(row)->checkState() == Qt::Checked)
        chosen.sources.push_back(predecessors[static_cast<std::size_t>(row)]);
    use(chosen);
  });
  dialog->open();
}

QString lastEditOf(const trace::Experiment &experiment) {
  return QString("bench.edit,%1").arg(experiment.edits.size() - 1);
}

} // namespace

ExperimentController::ExperimentController(const WindowParts &parts, Banner &label)
    : Controller(parts), label_(label) {
  QMenu &menu = actions_.addMenu("E&xperiment");
  const auto add = [&](const QString &text, const QList<QKeySequence> &keys,
                       const std::function<void()> &run) {
    return actions_.add(&menu, {text, keys, [this, run] {
                                  if (document_.isRecording())
                                    banner_.showBriefly("Wait until this recording has ended.");
                                  else
                                    run();
                                }});
  };
  add("Scheduling lab…", {{"Ctrl+K"}}, [this] { openSchedulingLab(session_, document_, banner_); });
  add("Allocation lab…", {{"Ctrl+Alt+K"}},
      [this] { openAllocationLab(session_, labOpener_, banner_); });
  omit_ = add("Compile without this", {{"Ctrl+Shift+K"}}, [this] { compileWithoutStep(); });
  menu.addSeparator();
  for (int index = 0; index <= static_cast<int>(Utility::Last); ++index) {
    const auto utility = static_cast<Utility>(index);
    const bool asks =
        utility == Utility::SplitPredecessors || utility == Utility::ReplaceInstruction;
    editActions_ << add(qt(analysis::titleOf(utility)) + (asks ? "…" : ""), {},
                        [this, utility] { prepareEdit(utility); });
    editActions_.back()->setData(index);
  }
  menu.addSeparator();
  add("Undo the last edit", {{"Ctrl+Backspace"}}, [this] { undoEdit(); });
  add("Compile on from here", {{"Ctrl+Return"}}, [this] { compileOn(); });
  add("Back to LLVM's own run", {}, [this] { document_.leaveBranch(); });
}

QList<QAction *> ExperimentController::contextActions() const {
  QList<QAction *> fitting;
  if (analysis::flow::omissionOf(session_.cursor()->timeline(), session_.cursor()->index()))
    fitting << omit_;
  const bool machine = session_.cursor()->state().level == trace::Level::Machine;
  for (QAction *edit : editActions_)
    if (const auto utility = static_cast<Utility>(edit->data().toInt());
        orderFor(utility, session_) &&
        (!machine || utility == Utility::SplitBlock || utility == Utility::SplitEdge))
      fitting << edit;
  return fitting;
}

void ExperimentController::showExperiment() {
  if (session_.trace() == nullptr)
    return label_.hide();
  const auto &experiment = session_.trace()->run().experiment;
  if (!experiment)
    return label_.hide();
  label_.showNotice("An experiment, not LLVM's own run. " + qt(analysis::describe(*experiment)) +
                    (experiment->stopsAfterEdits ? " Ctrl+Backspace undoes an edit." : ""));
  if (experiment->stopsAfterEdits)
    label_.offer("Compile on from here", [this] { compileOn(); });
  else if (document_.isBranched())
    label_.offer("Back to LLVM's own run", [this] { document_.leaveBranch(); });
}

void ExperimentController::compileWithoutStep() {
  const replay::Cursor &cursor = *session_.cursor();
  const replay::Timeline &timeline = cursor.timeline();
  const std::optional<trace::Omission> omission =
      analysis::flow::omissionOf(timeline, cursor.index());
  if (!omission)
    return banner_.showNotice(
        cursor.index() == 0 ? "Go to a step of an optional pass first."
        : analysis::flow::optionalPassesOf(timeline).empty()
            ? "This trace does not say which passes are optional. Record its input again."
            : "LLVM cannot leave out " + qt(cursor.pass().spelling()) + ".");
  trace::Experiment experiment = analysis::experimentOf(timeline);
  if (experiment.stopsAfterEdits)
    return banner_.showNotice("This run stops at its edits. Compile on from here first.");
  experiment.omissions.push_back(*omission);
  compileWithout({.input = document_.tracePath(), .functions = {qt(timeline.info().name)}},
                 document_.optionsFor(experiment),
                 session_.selected<trace::VariableId>().value_or(trace::VariableId()),
                 session_.preferences(), &window_)
      ->show();
}

void ExperimentController::prepareEdit(Utility utility) {
  constexpr std::array Wanted{"an instruction", "an edge of the CFG", "a block"};
  const auto order = orderFor(utility, session_);
  if (!order)
    return banner_.showBriefly(
        QString("Select %1 first.").arg(Wanted.at(static_cast<std::size_t>(needOf(utility)))));
  if (utility == Utility::SplitPredecessors)
    return askForPredecessors(&window_, *session_.cursor(), *order,
                              [this](const trace::WorkbenchEdit &chosen) { applyEdit(chosen); });
  if (utility != Utility::ReplaceInstruction)
    return applyEdit(*order);
  auto *dialog = new QInputDialog(&window_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Replace the instruction");
  dialog->setLabelText(
      "With a value such as %x, a constant such as 0, or another opcode such as sub:");
  connect(dialog, &QInputDialog::textValueSelected, this,
          [this, chosen = *order](const QString &text) mutable {
            chosen.replacement = text.trimmed().toStdString();
            applyEdit(chosen);
          });
  dialog->open();
}

void ExperimentController::applyEdit(const trace::WorkbenchEdit &order) {
  const replay::Cursor &cursor = *session_.cursor();
  const analysis::Boundary boundary = analysis::boundaryAt(cursor.timeline(), cursor.index());
  if (!boundary.obstacle.empty())
    return banner_.showNotice(qt(boundary.obstacle));
  const replay::State state = cursor.timeline().stateAfter(boundary.step);
  if (needOf(order.utility) == Need::Instruction ? !state.has(order.instruction)
                                                 : !state.has(order.block))
    return banner_.showNotice("The workbench works between passes, and this pass made what you "
                              "selected. Step to the end of the pass first.");
  banner_.hide();
  const trace::Experiment experiment =
      analysis::withEdit(analysis::experimentOf(cursor.timeline()), boundary, order);
  document_.branch(experiment, lastEditOf(experiment));
}

// A refusal that is on show counts as the last edit.
void ExperimentController::undoEdit() {
  const auto &shown = session_.trace()->run().experiment;
  if (!shown || shown->edits.empty())
    return banner_.showBriefly("There is no edit to undo.");
  trace::Experiment experiment = analysis::experimentOf(session_.cursor()->timeline());
  if (experiment.edits.size() == shown->edits.size())
    experiment.edits.pop_back();
  experiment.stopsAfterEdits = !experiment.edits.empty();
  if (experiment.edits.empty() && document_.isBranched())
    document_.leaveBranch();
  else
    document_.branch(experiment, experiment.edits.empty() ? "0" : lastEditOf(experiment));
}

void ExperimentController::compileOn() {
  if (session_.cursor() == nullptr)
    return;
  trace::Experiment experiment = analysis::experimentOf(session_.cursor()->timeline());
  if (!std::exchange(experiment.stopsAfterEdits, false))
    return banner_.showBriefly("This run goes on to its end already.");
  if (experiment.edits.empty())
    return undoEdit();
  document_.branch(experiment, lastEditOf(experiment));
}

} // namespace cglens::app
