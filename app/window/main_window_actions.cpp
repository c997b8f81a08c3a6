// The window's menus, tool bar and keys.
#include "app/window/look.h"
#include "app/window/main_window.h"
#include "views/thing_names.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QSettings>
#include <QShortcut>

namespace cglens::app {

using replay::Direction;
using replay::Stride;

QAction *MainWindow::action(QMenu *menu, const QString &text, const QList<QKeySequence> &keys,
                            const QString &icon, const std::function<void()> &run) {
  auto *made = new QAction(text, this);
  made->setObjectName(text);
  made->setShortcuts(keys);
  made->setProperty("iconName", icon);
  made->setIconVisibleInMenu(false);
  if (!keys.isEmpty())
    made->setToolTip(text + " (" + keys.front().toString(QKeySequence::NativeText) + ")");
  connect(made, &QAction::triggered, this, run);
  if (menu != nullptr)
    menu->addAction(made);
  return made;
}

QAction *MainWindow::stepAction(QMenu *menu, const QString &text, const QKeySequence &key,
                                const std::function<void()> &run) {
  return needTrace_.emplaceBack(action(menu, text, {key}, {}, [this, run] {
    setPlaying(std::nullopt);
    if (session_.cursor() != nullptr)
      run();
  }));
}

void MainWindow::addFileActions() {
  QMenu *menu = menuBar()->addMenu("&File");
  tools_->addAction(action(menu, "Start page", {{"Ctrl+H"}}, "home", [this] {
    const bool back = pages_->currentWidget() == start_ && session_.trace() != nullptr;
    setPlaying(std::nullopt);
    showPage(back ? static_cast<QWidget *>(workspace_) : start_);
  }));
  tools_->addAction(action(menu, "Open…", {{"Ctrl+O"}}, "open", [this] { browse(); }));
  flags_ = action(menu, "Target, CPU and flags…", {{"Ctrl+R"}}, "flags",
                  [this] { chooseFlags(document_.shown()); });
  flags_->setIconText("Flags");
  tools_->addSeparator();
  tools_->addAction(flags_);
  qobject_cast<QToolButton *>(tools_->widgetForAction(flags_))
      ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  tools_->addSeparator();
  tools_->addWidget(functions_);
  needTrace_ << action(menu, "Find a function", {{"Ctrl+F"}}, {},
                       [this] { functions_->setFocus(); });

  menu->addSeparator();
  save_ = action(menu, "Save the trace…", {{"Ctrl+S"}}, {}, [this] { saveTrace(); });
  saveAs_ = action(menu, "Save the trace as…", {}, {}, [this] { saveTraceAs(); });
  menu->addSeparator();
  addExportActions(menu);
  menu->addSeparator();
  action(menu, "Quit", {{"Ctrl+Q"}}, {}, [this] { close(); });
}

void MainWindow::addExportActions(QMenu *menu) {
  using Scope = Exporter::Scope;
  using Choice = views::ScenePane &(Workspace::*)();
  struct Entry {
    const char *what;
    Choice pane;
    Scope scope;
    const char *saveKey;
    const char *copyKey;
  };
  const auto exporterOf = [this](Choice pane) {
    setPlaying(std::nullopt);
    return Exporter(session_, (workspace_->*pane)(), *banner_);
  };
  QMenu *exports = menu->addMenu("Export");
  QMenu *copies = menu->addMenu("Copy");
  for (const Entry entry :
       {Entry{"the graph", &Workspace::graphs, Scope::View, "Ctrl+E", "Ctrl+C"},
        Entry{"the lower pane", &Workspace::sheets, Scope::View, "Ctrl+Shift+E", "Ctrl+Shift+C"},
        Entry{"the selection", &Workspace::activePane, Scope::Selection, "E", "C"},
        Entry{"before and after", &Workspace::activePane, Scope::BeforeAndAfter, "Shift+E",
              "Shift+C"}})
    needTrace_ << action(exports, QString("Export %1…").arg(entry.what), {{entry.saveKey}},
                         "export", [=] { exporterOf(entry.pane).save(entry.scope); })
               << action(copies, QString("Copy %1").arg(entry.what), {{entry.copyKey}}, {},
                         [=] { exporterOf(entry.pane).copy(entry.scope); });
  needTrace_ << action(exports, "Export the steps of this pass or rewrite…", {{"Ctrl+Alt+E"}}, {},
                       [=] { exporterOf(&Workspace::activePane).saveSteps(); });
}

void MainWindow::addStepActions() {
  QMenu *menu = menuBar()->addMenu("&Step");
  const auto stepper = [&](const QString &text, const QList<QKeySequence> &keys,
                           const QString &icon, Direction direction, Stride stride) {
    return needTrace_.emplaceBack(action(menu, text, keys, icon, [this, direction, stride] {
      setPlaying(std::nullopt);
      session_.step(direction, stride);
    }));
  };
  const auto jumper = [&](const QString &text, const QKeySequence &key, const QString &icon,
                          replay::StepIndex to) {
    return needTrace_.emplaceBack(action(menu, text, {key}, icon, [this, to] {
      setPlaying(std::nullopt);
      session_.goTo(to);
    }));
  };
  const auto player = [&](const QString &text, const QKeySequence &key, const QString &icon,
                          Direction direction) {
    return needTrace_.emplaceBack(action(menu, text, {key}, icon, [this, direction] {
      setPlaying(playing_ ? std::nullopt : std::optional(direction));
    }));
  };
  tools_->addSeparator();
  tools_->addActions(
      {jumper("First step", {"Home"}, "-end", 0),
       stepper("Step out backwards", {{"Ctrl+Left"}}, "-out", Direction::Backward, Stride::Out),
       stepper("Step over backwards", {{"Shift+Left"}}, "-over", Direction::Backward, Stride::Over),
       stepper("Step backwards", {{"Left"}}, "-step", Direction::Backward, Stride::Into),
       play_ = player("Play or pause", {"Space"}, "play", Direction::Forward),
       stepper("Step", {{"Right"}, {"F11"}}, "step", Direction::Forward, Stride::Into),
       stepper("Step over", {{"Shift+Right"}, {"F10"}}, "over", Direction::Forward, Stride::Over),
       stepper("Step out", {{"Ctrl+Right"}, {"Shift+F11"}}, "out", Direction::Forward, Stride::Out),
       jumper("Last step", {"End"}, "end", SIZE_MAX)});
  player("Play backwards", {"Shift+Space"}, {}, Direction::Backward);
  menu->addSeparator();
  needTrace_ << action(menu, "Why is the selected instruction here?", {{"Y"}}, {},
                       [this] { session_.whyHere(); });
  needTrace_ << action(menu, "Where was the selected variable lost?", {{"L"}}, {}, [this] {
    if (!session_.whereLost())
      banner_->showBriefly(session_.selected<trace::VariableId>()
                               ? "No pass lost this variable."
                               : "Select a variable first, in the Variables view.");
  }) << action(menu, "Select the next instruction", {{"]"}}, {}, [this] {
    session_.selectNeighbour(Direction::Forward);
  }) << action(menu, "Select the previous instruction", {{"["}}, {}, [this] {
    session_.selectNeighbour(Direction::Backward);
  });
  addPreference(menu, "Skip idle passes", {"I"}, &views::Preferences::skipIdle);

  player_.setInterval(650);
  connect(&player_, &QTimer::timeout, this, [this] {
    if (!workspace_->graphs().isCurrent())
      return; // Each step is seen before the next.
    if (!playing_ || !session_.step(*playing_, Stride::Into))
      setPlaying(std::nullopt);
  });
}

void MainWindow::setPlaying(std::optional<Direction> direction) {
  if (std::exchange(playing_, direction) == direction)
    return;
  play_->setProperty("iconName", direction ? "pause" : "play");
  play_->setIcon(themedIcon(play_->property("iconName").toString(), session_.theme()));
  if (!direction)
    return player_.stop();
  session_.step(*direction, Stride::Into);
  player_.start();
}

void MainWindow::addPreference(QMenu *menu, const QString &text, const QKeySequence &key,
                               bool views::Preferences::*field) {
  QAction *toggle = action(menu, text, {key}, {}, [this, field] {
    views::Preferences preferences = session_.preferences();
    preferences.*field = !(preferences.*field);
    session_.setPreferences(preferences);
  });
  toggle->setCheckable(true);
  connect(&session_, &views::Session::preferencesChanged, toggle,
          [this, toggle, field] { toggle->setChecked(session_.preferences().*field); });
  needTrace_ << toggle;
}

void MainWindow::addProgress() {
  auto *gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  tools_->addWidget(gap);
  progressText_ = new views::PlainLabel("faint");
  progressText_->setContentsMargins(0, 0, 6, 0);
  progress_ = new QProgressBar;
  progress_->setFixedWidth(80);
  progress_->setTextVisible(false);
  progressParts_ << tools_->addWidget(progressText_) << tools_->addWidget(progress_)
                 << action(nullptr, "Cancel", {{"Ctrl+."}}, {}, [this] { document_.cancel(); });
  tools_->addAction(progressParts_.back());
}

void MainWindow::selectByName() {
  if (session_.cursor() == nullptr)
    return;
  setPlaying(std::nullopt);
  QStringList names;
  for (const views::Thing &thing : views::thingsAt(*session_.cursor()))
    names << views::nameOf(thing, *session_.cursor());
  names.removeAll(QString());
  auto *dialog = new QInputDialog(this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Select by name");
  dialog->setLabelText(
      "For example bb.3, bb.3:ADD32rr, t7, SU(4), %5, variable x, or bb.0 -> bb.2");
  dialog->setInputMode(QInputDialog::TextInput); // Only this makes its line.
  auto *completer = new QCompleter(names, dialog);
  completer->setFilterMode(Qt::MatchContains);
  completer->setCaseSensitivity(Qt::CaseInsensitive);
  dialog->findChild<QLineEdit *>()->setCompleter(completer);
  // The list would keep the key for itself, and it would have to be pressed again.
  auto *enter = new QShortcut(completer->popup());
  enter->setKeys({Qt::Key_Return, Qt::Key_Enter});
  connect(enter, &QShortcut::activated, completer->popup(), &QWidget::hide);
  connect(enter, &QShortcut::activated, dialog, &QDialog::accept);
  connect(dialog, &QInputDialog::textValueSelected, this, [this, names](QString name) {
    name = name.trimmed();
    if (!names.contains(name) && names.contains("variable " + name))
      name.prepend("variable ");
    try {
      if (session_.cursor() != nullptr)
        session_.select(views::findThing(name, *session_.cursor()));
    } catch (const replay::BadStep &error) {
      banner_->showBriefly(error.what());
    }
  });
  dialog->open();
}

void MainWindow::addViewActions() {
  constexpr double ZoomStep = 1.25;
  QMenu *menu = menuBar()->addMenu("&View");
  int number = 0;
  for (const views::View view : workspace_->graphs().views() + workspace_->sheets().views())
    needTrace_ << action(menu, infoOf(view).title, {QString::number(++number)}, {},
                         [this, view] { workspace_->showView(view); });
  needTrace_ << action(menu, "All variables…", {{"Ctrl+L"}}, {}, [this] { showVariableTable(); });
  QAction *pin = action(menu, "Pin the views", {{"P"}}, "pin", [] {});
  pin->setCheckable(true);
  for (views::ScenePane *pane : {&workspace_->graphs(), &workspace_->sheets()})
    connect(pin, &QAction::toggled, pane, &views::ScenePane::setPinned);

  menu->addSeparator();
  const QList<QAction *> framing{
      action(menu, "Zoom out", {{"-"}, {"Ctrl+-"}}, "minus",
             [this] { workspace_->graphs().canvas().zoom(1 / ZoomStep); }),
      action(menu, "Zoom in", {{"+"}, {"="}, {"Ctrl++"}}, "plus",
             [this] { workspace_->graphs().canvas().zoom(ZoomStep); }),
      action(menu, "Fit", {{"F"}}, "fit", [this] { workspace_->graphs().canvas().fit(); }), pin};
  for (QAction *one : framing)
    workspace_->graphs().addTool(one);
  workspace_->graphs().addTool(findChild<QAction *>("Export the graph…"));
  workspace_->sheets().addTool(findChild<QAction *>("Export the lower pane…"));
  needTrace_ << framing << action(menu, "Widen the graph", {{"W"}}, {}, [this] {
    workspace_->graphs().widen();
  }) << action(menu, "Clear the selection", {{"Esc"}}, {}, [this] {
    arrowFrom_.reset();
    session_.select(std::nullopt);
    workspace_->setFocus();
  });

  needTrace_ << action(menu, "Select by name…", {{"S"}}, {}, [this] { selectByName(); });
  menu->addSeparator();
  needTrace_ << action(menu, "Next pane", {{"F6"}}, {}, [this] { workspace_->focusNextPane(1); });
  needTrace_ << action(menu, "Previous pane", {{"Shift+F6"}}, {},
                       [this] { workspace_->focusNextPane(-1); });
  needTrace_ << action(menu, "Reset the panes", {}, {}, [this] { workspace_->resetLayout(); });
  menu->addSeparator();
  addPreference(menu, "Open units to show their nodes in full", {"O"},
                &views::Preferences::openUnits);
  addPreference(menu, "Fold blocks to their headers", {"H"}, &views::Preferences::foldBlocks);
  addPreference(menu, "Show dominators", {"M"}, &views::Preferences::showDominators);
  addPreference(menu, "Show debug instructions", {"D"}, &views::Preferences::showDebug);
  tools_->addAction(action(menu, "Light or dark", {{"Ctrl+T"}}, "theme", [this] {
    views::Preferences preferences = session_.preferences();
    preferences.dark = !preferences.dark;
    session_.setPreferences(preferences);
    QSettings().setValue("dark", preferences.dark);
  }));
}

} // namespace cglens::app
