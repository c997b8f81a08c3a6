#include "app/window/experiments/lab_window.h"

#include "app/helpers/layout_client.h"
#include "app/window/experiments/attempt_menu.h"
#include "app/window/experiments/forced_run.h"
#include "engine/analysis/narration/narration.h"
#include "engine/analysis/workbench/workbench.h"
#include "views/relatives.h"
#include "views/scheduling/lab/lab_panel.h"
#include "views/scheduling/unit_details.h"

#include <QMenuBar>
#include <QSplitter>
#include <QVBoxLayout>

namespace cglens::app {

namespace {

using views::qt;
using views::View;

class TextPane : public views::Pane {
public:
  explicit TextPane(QWidget *text) : Pane("What happened") { body().addWidget(text); }
};

} // namespace

LabWindow::LabWindow(const replay::Cursor &cursor, RecordOptions run,
                     const views::Preferences &preferences, QWidget *parent)
    : QMainWindow(parent), run_(std::move(run)), model_(session_, cursor), banner_(new Banner),
      graphs_(new views::ScenePane(session_,
                                   model_.subject().isDag() ? QList{View::Schedule, View::Dag}
                                                            : QList{View::Schedule},
                                   std::make_unique<LayoutClient>())),
      cycles_(new views::ScenePane(session_, {View::Cycles}, std::make_unique<LayoutClient>())),
      text_(new views::ArticleView(session_)) {
  const QString subject = qt(session_.cursor()->names().block(model_.subject().region().block) +
                             " of " + cursor.timeline().info().demangled);
  setWindowTitle("Experiment · scheduling " + subject + " – cglens");
  resize(parent->size());
  text_->setAccessibleName("Lab");

  auto *panel = new views::LabPanel(session_, model_);
  auto *middle = new QSplitter(Qt::Vertical);
  middle->addWidget(graphs_);
  middle->addWidget(cycles_);
  middle->setSizes({6600, 3400});
  auto *columns = new QSplitter;
  for (QWidget *part : std::initializer_list<QWidget *>{panel, middle, new TextPane(text_)})
    columns->addWidget(part);
  columns->setSizes({2200, 5700, 2100});
  auto *label = new views::PlainLabel(
      "experiment", "An experiment on " + subject + ". These steps are cglens's own, not LLVM's.");
  auto *centre = new QWidget;
  auto *stack = new QVBoxLayout(centre);
  stack->setContentsMargins(8, 2, 8, 8);
  stack->addWidget(label);
  stack->addWidget(banner_);
  stack->addWidget(columns, 1);
  setCentralWidget(centre);

  addKeys();
  connect(panel, &views::LabPanel::compileRequested, this, &LabWindow::compile);
  for (views::ScenePane *pane : {graphs_, cycles_})
    connect(&pane->canvas(), &views::Canvas::clicked, this, &LabWindow::pickClicked);
  connect(&model_, &views::LabModel::changed, this, &LabWindow::tell);
  connect(&session_, &views::Session::moved, this, &LabWindow::tell);
  connect(&session_, &views::Session::selectionChanged, this, &LabWindow::tell);
  session_.setPreferences(preferences);
  graphs_->canvas().setFocus();
}

// The panes hold on to the session, which as a member would go before them.
LabWindow::~LabWindow() { delete centralWidget(); }

void LabWindow::addKeys() {
  using replay::Direction;
  QMenu *menu = menuBar()->addMenu("&Lab");
  const auto add = [&](const QString &text, const QKeySequence &key,
                       const std::function<void()> &run) { menu->addAction(text, key, this, run); };
  add("Step backwards", {"Left"},
      [this] { session_.step(Direction::Backward, replay::Stride::Into); });
  add("Step", {"Right"}, [this] { session_.step(Direction::Forward, replay::Stride::Into); });
  add("First step", {"Home"}, [this] { session_.moveTo(0); });
  add("Last step", {"End"}, [this] { session_.goTo(SIZE_MAX); });
  add("Undo", {"Ctrl+Z"}, [this] { model_.undo(); });
  add("Fit the graph", {"F"}, [this] { graphs_->canvas().fit(); });
  add("Widen the graph", {"W"}, [this] { graphs_->widen(); });
  menu->addSeparator();
  addAttemptActions(
      *menu, *banner_, qt(model_.subject().timeline()->info().name) + "-order",
      [this] { return model_.savedAttempt(); },
      [this](const QString &path) { model_.openAttempt(path); });
  add("Export the graph…", {"Ctrl+E"}, [this] { exporter_.save(*graphs_, Exporter::Scope::View); });
  add("Export the cycles…", {"Ctrl+Shift+E"},
      [this] { exporter_.save(*cycles_, Exporter::Scope::View); });
  add("Copy the graph", {"Ctrl+C"}, [this] { exporter_.copy(*graphs_, Exporter::Scope::View); });
  add("Copy the cycles", {"Ctrl+Shift+C"},
      [this] { exporter_.copy(*cycles_, Exporter::Scope::View); });
  add("Close", {"Ctrl+W"}, [this] { close(); });
}

// At an earlier step a click only selects.
void LabWindow::pickClicked() {
  if (session_.cursor()->index() != session_.cursor()->timeline().last())
    return;
  for (const views::Thing &thing : session_.highlight())
    if (const auto *unit = std::get_if<views::UnitId>(&thing))
      return model_.pick(unit->number);
}

void LabWindow::compile() {
  if (!run_)
    return banner_->showNotice("The main window has left this run. Open the lab again from there.");
  compileWithOrder(*run_, model_.attempt().forcedOrder(model_.settings()),
                   model_.subject().timeline()->pass(model_.subject().lastStep()).name,
                   session_.preferences(), this)
      ->show();
}

void LabWindow::tell() {
  const replay::Cursor &cursor = *session_.cursor();
  const analysis::Narration told = analysis::narrate(cursor);
  views::Article article(session_.theme());
  if (!model_.message().isEmpty())
    article.callout(model_.message());
  article.title(qt(told.title));
  article.paragraph(qt(told.summary));
  if (const auto *pick = cursor.step().as<trace::event::SchedPick>())
    describePick(article, cursor, *pick);
  for (const views::Thing &thing : session_.highlight())
    if (const auto *id = std::get_if<views::UnitId>(&thing))
      if (const trace::Unit *unit = findUnit(cursor.state(), *id)) {
        article.section(qt(cursor.names().unit(id->number)));
        describeUnit(article, cursor, *unit);
      }
  article.section("The model");
  article.aside(qt(lab::ModelInWords) +
                " LLVM's order is scored by this model too, not by its own.");
  if (model_.subject().llvmAddedUnits())
    article.aside(
        "LLVM cloned, unfolded or copied here, and its score includes the units that it added.");
  if (!model_.subject().isDag())
    article.aside("This is machine code, so the units and edges are LLVM's.");
  else if (model_.subject().cpuLatencySource() && !model_.settings().cpuLatencies &&
           std::ranges::all_of(model_.attempt().problem().units(),
                               [](const trace::Unit &unit) { return unit.latency <= 1; }))
    article.aside("No latency here is over 1, so every order takes the same time. The box on the "
                  "left puts real ones in.");
  article.aside(QString("Step %1 of %2. ← and → step through the building and the picks.")
                    .arg(cursor.index())
                    .arg(cursor.timeline().last()));
  text_->display(article);
}

void openSchedulingLab(const views::Session &session, const Document &document,
                       Banner &banner) try {
  const replay::Cursor &cursor = *session.cursor();
  auto *lab = new LabWindow(cursor, document.optionsFor(analysis::experimentOf(cursor.timeline())),
                            session.preferences(), banner.window());
  lab->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(&document, &Document::opened, lab, &LabWindow::forgetRun);
  lab->show();
} catch (const lab::NoSubject &error) {
  banner.showNotice(error.what());
}

} // namespace cglens::app
