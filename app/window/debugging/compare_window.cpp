#include "app/window/debugging/compare_window.h"

#include "app/helpers/layout_client.h"
#include "targets/explain.h"

#include "app/helpers/files.h"
#include "app/helpers/function_choice.h"
#include "engine/analysis/compare/lasting_difference.h"
#include "engine/analysis/emission/assembly_diff.h"
#include "engine/analysis/narration/wording.h"
#include "views/emission/rival_assembly.h"
#include "views/panes/search_line.h"
#include <QClipboard>
#include <QFileInfo>
#include <QScrollBar>
#include <QSplitter>
#include <QToolBar>

namespace cglens::app {

using replay::Direction;
using replay::Stride;
using views::qt;
using views::View;

QString titleOf(const RecordOptions &options) {
  return (QStringList{QFileInfo(options.input).fileName()} + options.flags +
          QStringList{options.recorder})
      .join(' ')
      .trimmed();
}

CompareWindow::CompareWindow(const RecordOptions &a, const QString &titleOfA,
                             const RecordOptions &b, const QString &titleOfB,
                             const views::Preferences &preferences, QWidget *parent)
    : QMainWindow(parent), banner_(new Banner), verdict_(new views::PlainLabel("", "Recording B…")),
      table_(new FunctionTable), isExperiment_(b.experiment.has_value()) {
  twoFunctions_ = b.input == a.input && !b.functions.isEmpty() && b.functions != a.functions;
  sides_[0].function = a.functions.value(0).toStdString();
  sides_[1].function = (twoFunctions_ ? b : a).functions.value(0).toStdString();
  setWindowTitle(twoFunctions_ ? "Two functions – cglens" : "Two runs – cglens");
  resize(parent->size());
  auto *centre = new QWidget;
  auto *stack = new QVBoxLayout(centre);
  auto *row = new QHBoxLayout;
  row->addWidget(build(sides_[0], "A · " + titleOfA), 1);
  row->addWidget(build(sides_[1], "B · " + titleOfB), 1);
  verdict_->setWordWrap(true);
  verdict_->setContentsMargins(6, 0, 6, 4);
  stack->addWidget(banner_);
  auto *lower = new QWidget;
  auto *both = new QVBoxLayout(lower);
  both->setContentsMargins(0, 0, 0, 0);
  both->addWidget(verdict_);
  both->addLayout(row, 1);
  auto *splitter = new QSplitter(Qt::Vertical);
  splitter->addWidget(table_);
  splitter->addWidget(lower);
  splitter->setSizes({2200, 7800});
  table_->hide();
  stack->addWidget(splitter, 1);
  setCentralWidget(centre);
  addTools();
  connect(sides_[0].pane, &views::ScenePane::viewChanged, this,
          [this] { sides_[1].pane->showView(sides_[0].pane->view()); });
  connect(sides_[1].pane, &views::ScenePane::viewChanged, this,
          [this] { sides_[0].pane->showView(sides_[1].pane->view()); });
  for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
    connect(table_, signal, this, [this](const QModelIndex &index) { choose(table_->at(index)); });
  for (std::size_t index = 0; index < sides_.size(); ++index) {
    sides_[index].session.setPreferences(preferences);
    // The two assemblies have as many rows as each other.
    connect(sides_[index].pane->canvas().verticalScrollBar(), &QScrollBar::valueChanged, this,
            [pane = sides_[1 - index].pane](int value) {
              if (pane->view() == View::Assembly && pane->isCurrent())
                pane->canvas().verticalScrollBar()->setValue(value);
            });
  }
  sides_[0].document.open(a);
  sides_[1].document.open(b);
}

// The panes hold on to the sessions, which as members would go before them.
CompareWindow::~CompareWindow() { delete centralWidget(); }

QWidget *CompareWindow::build(Side &side, const QString &title) {
  side.title = new views::PlainLabel("title", title);
  side.place = new views::PlainLabel("faint");
  QList<View> offered =
      views::viewsWhere([](const views::ViewInfo &view) { return !view.showsWholeRun; });
  offered.move(offered.indexOf(View::Listing), 0); // The lines that differ show best there.
  side.pane = new views::ScenePane(side.session, offered, std::make_unique<LayoutClient>());
  side.pane->setPinned(true);
  auto *column = new QWidget;
  auto *stack = new QVBoxLayout(column);
  stack->setContentsMargins(0, 0, 0, 0);
  for (views::PlainLabel *label : {side.title, side.place}) {
    label->setContentsMargins(6, 0, 6, 0);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    stack->addWidget(label);
  }
  stack->addWidget(side.pane, 1);
  connect(&side.document, &Document::progressed, this, &CompareWindow::begin);
  connect(&side.session, &views::Session::moved, this, [this, &side] { showPlace(side); });
  connect(&side.document, &Document::failed, banner_, &Banner::showError);
  connect(&side.document, &Document::refused, this,
          [this](const RecordOptions &, const QString &details) {
            verdict_->clear();
            banner_->showError("There is nothing to compare.", details);
          });
  return column;
}

void CompareWindow::addTools() {
  QToolBar *tools = addToolBar("Tools");
  tools->setMovable(false);
  const auto add = [&](const QString &text, const QKeySequence &key,
                       const std::function<void()> &run) {
    QAction *action = tools->addAction(text, key, this, [this, run] {
      if (isReady())
        run();
    });
    action->setToolTip(text + " (" + key.toString(QKeySequence::NativeText) + ")");
    return action;
  };
  add("Assemblies", {"End"}, [this] { showAssemblies(); });
  add("First difference that lasts", {"Y"}, [this] { showLastingDifference(); });
  tools->addSeparator();
  add("‹ Difference", {"Shift+N"}, [this] { goToDifference(Direction::Backward); });
  add("Difference ›", {"N"}, [this] { goToDifference(Direction::Forward); });
  tools->addSeparator();
  add("‹ Pass", {"Shift+Left"}, [this] { step(Direction::Backward, Stride::Over); });
  add("‹ Step", {"Left"}, [this] { step(Direction::Backward, Stride::Into); });
  add("Step ›", {"Right"}, [this] { step(Direction::Forward, Stride::Into); });
  add("Pass ›", {"Shift+Right"}, [this] { step(Direction::Forward, Stride::Over); });
  tools->addSeparator();
  ignoreDebug_ = add("Ignore debug instructions", {"D"}, [this] { compare(); });
  ignoreDebug_->setCheckable(true);
  addAction(QString(), QKeySequence("V"), this, [this] {
    views::Preferences preferences = session(true).preferences();
    preferences.fullPrint = !preferences.fullPrint;
    for (Side &side : sides_)
      side.session.setPreferences(preferences);
  });
  addAction(QString(), QKeySequence("Ctrl+F"), this, [this] {
    sides_[sides_[1].pane->isAncestorOf(focusWidget()) ? 1 : 0].pane->searchLine().begin();
  });
  addAction(QString(), QKeySequence("Ctrl+C"), this, [this] {
    QGuiApplication::clipboard()->setText(
        sides_[sides_[1].pane->isAncestorOf(focusWidget()) ? 1 : 0].pane->canvas().selectedText());
  });
  addAction(QString(), QKeySequence("Esc"), this, [this] {
    for (Side &side : sides_)
      side.pane->searchLine().end();
  });
}

void CompareWindow::begin() {
  const auto isOpen = [](const Side &side) { return side.document.isReady(); };
  if (begun_ || !std::ranges::all_of(sides_, isOpen))
    return;
  if (table_->isHidden() && !twoFunctions_ && !isExperiment_) {
    std::vector<analysis::StatsChange> changes = analysis::changesBetween(
        analysis::statsOf(*session(true).trace()), analysis::statsOf(*session(false).trace()));
    table_->setVisible(changes.size() > 1);
    // Nobody has chosen the module's first function, so the greatest change takes its place.
    const auto own =
        std::ranges::find(changes, sides_[0].function,
                          [](const analysis::StatsChange &one) { return one.either().name; });
    if (own != changes.end() && own->a && own->a->function == trace::FunctionId(0) &&
        !own->differs() && changes.front().a && changes.front().b && changes.front().differs())
      sides_[0].function = sides_[1].function = changes.front().either().name;
    table_->setChanges(std::move(changes), session(true).theme());
    table_->selectFunction(sides_[0].function);
  }
  for (Side &side : sides_)
    if (side.session.cursor()->timeline().info().name != side.function)
      try {
        const trace::FunctionId id = findFunction(*side.session.trace(), qt(side.function)).id;
        if (id != side.session.cursor()->timeline().function().id)
          return side.document.openFunction(id);
      } catch (const UserError &error) {
        begun_ = true;
        verdict_->clear();
        return banner_->showError("There is nothing to compare.", error.what());
      }
  begun_ = true;
  if (hasAssemblies() && !isExperiment_)
    showAssemblies();
  compare();
}

void CompareWindow::choose(const analysis::StatsChange &change) {
  if (!change.a || !change.b)
    return banner_->showBriefly("Only one run has this function.");
  banner_->hide();
  comparer_.cancel();
  tracer_.cancel();
  comparison_.reset();
  begun_ = false;
  for (Side &side : sides_)
    side.function = change.a->name;
  begin();
}

bool CompareWindow::hasAssemblies() const {
  return std::ranges::all_of(sides_, [](const Side &side) {
    return views::endsInAssembly(side.session.cursor()->timeline());
  });
}

void CompareWindow::showAssemblies() {
  using Role = views::RivalAssembly::Role;
  const std::array timelines{session(true).cursor()->sharedTimeline(),
                             session(false).cursor()->sharedTimeline()};
  for (std::size_t index = 0; index < sides_.size(); ++index) {
    views::Session &one = sides_[index].session;
    one.setRival(std::make_shared<views::RivalAssembly>(timelines[1 - index],
                                                        index == 0 ? Role::Right : Role::Left));
    one.moveTo(timelines[index]->last());
    one.point({});
  }
  sides_[0].pane->showView(View::Assembly);
  verdict_->setText("Comparing…");
  tracer_.run([this, timelines, both = hasAssemblies()] {
    const auto pairs = pairLines(timelines[0]->derived<analysis::AssemblyListing>(),
                                 timelines[1]->derived<analysis::AssemblyListing>());
    const auto count =
        static_cast<std::size_t>(std::ranges::count(pairs, false, &analysis::LinePair::same));
    return [this, both, count] {
      verdict_->setText(!both ? "Only a run that ends in assembly has any to compare."
                        : count == 0
                            ? "The assembly is the same."
                            : "The assemblies differ in " + qt(analysis::counted(count, "line")) +
                                  ". Y goes to the first step whose difference lasts into them.");
    };
  });
}

void CompareWindow::showLastingDifference() {
  verdict_->setText("Following the lines that differ back through the passes…");
  tracer_.run([this, a = session(true).cursor()->sharedTimeline(),
               b = session(false).cursor()->sharedTimeline()] {
    return [this, found = analysis::firstLastingDifference(a, b)] {
      if (!found)
        return showAssemblies();
      showSteps(found->steps);
      for (std::size_t index = 0; index < sides_.size(); ++index)
        sides_[index].session.point(
            {found->instructions.at(index).begin(), found->instructions.at(index).end()});
      verdict_->setText("The first difference that lasts into the assembly (inferred). " +
                        qt(found->summary));
    };
  });
}

void CompareWindow::showPlace(Side &side) {
  if (const replay::Cursor *cursor = side.session.cursor())
    side.place->setText(views::headingOf({cursor->timeline().info().demangled,
                                          side.session.trace()->run().compiler(),
                                          "step " + std::to_string(cursor->index()),
                                          cursor->step().depth > 0 ? cursor->pass().spelling() : "",
                                          targets::explain(*cursor).title}));
}

void CompareWindow::compare() {
  comparer_.run([this, a = session(true).cursor()->sharedTimeline(),
                 b = session(false).cursor()->sharedTimeline(),
                 leniency = analysis::Leniency{.debug = ignoreDebug_->isChecked()}] {
    const analysis::Comparison made(a, b, leniency);
    return [this, made, found = made.differences()] {
      const bool first = !std::exchange(comparison_, made);
      differences_ = found;
      if (sides_[0].pane->view() != View::Assembly || !hasAssemblies())
        showSteps(differences_.empty() ? analysis::StepPair() : differences_.front().steps);
      if (first)
        Q_EMIT ready();
    };
  });
}

} // namespace cglens::app
