#include "app/window/view_controller.h"

#include "app/window/variables/variable_table.h"
#include "engine/replay/navigation.h"
#include "views/thing_names.h"

#include "app/window/debugging/compare_window.h"
#include "app/window/emission/function_dialog.h"
#include "views/panes/search_line.h"
#include "views/text_size.h"
#include <QCompleter>
#include <QInputDialog>
#include <QLineEdit>
#include <QSettings>
#include <QShortcut>

namespace cglens::app {

ViewController::ViewController(const WindowParts &parts)
    : Controller(parts), menu_(actions_.addMenu("&View")) {
  addViews();
  QAction *table = add("All functions…", {{"T"}}, [this] { showFunctionTable(); }, "table");
  tools_.insertAction(
      tools_.actions().value(tools_.actions().indexOf(actions_.find("First step")) - 1), table);
  add("All variables…", {{"Ctrl+L"}}, [this] { showVariableTable(); });
  menu_.addSeparator();
  QMenu &panes = *menu_.addMenu("Panes");
  addFraming(panes);
  add("Clear the selection", {{"Esc"}}, [this] {
    session_.select(std::nullopt);
    for (views::ScenePane *pane : {&workspace_.firstPane(), &workspace_.secondPane()})
      pane->searchLine().end();
    workspace_.setFocus();
  });
  actions_.add(&menu_, {"Select by name…", {{"S"}}, [this] { selectByName(); }});
  add(panes, "Next pane", {{"F6"}}, [this] { workspace_.focusNextPane(1); });
  add(panes, "Previous pane", {{"Shift+F6"}}, [this] { workspace_.focusNextPane(-1); });
  add(panes, "Side by side, or stacked", {{"\\"}}, [this] { workspace_.turnPanes(); });
  add(panes, "Reset the panes", {}, [this] { workspace_.resetLayout(); });
  menu_.addSeparator();
  addPreferences();
  addSizes();
}

QAction *ViewController::add(const QString &text, const QList<QKeySequence> &keys,
                             const std::function<void()> &run, const QString &icon) {
  return add(menu_, text, keys, run, icon);
}

QAction *ViewController::add(QMenu &menu, const QString &text, const QList<QKeySequence> &keys,
                             const std::function<void()> &run, const QString &icon) {
  return actions_.add(&menu, {text, keys, run, icon, Needs::Trace});
}

void ViewController::addViews() {
  constexpr int Digits = 10;
  for (int number = 1; const views::ViewInfo &view : views::allViews()) {
    QMenu &menu = view.modes.empty() ? menu_ : *menu_.addMenu(view.title);
    add(menu, view.title,
        number <= Digits ? QList<QKeySequence>{QString::number(number % Digits)}
                         : QList<QKeySequence>(),
        [this, &view] { workspace_.showView(view.view); });
    for (std::size_t mode = 0; mode < view.modes.size(); ++mode)
      add(menu, QString("%1: %2").arg(view.title, QString(view.modes[mode]).toLower()), {},
          [this, &view, mode] {
            workspace_.showView(view.view);
            workspace_.activePane().showMode(mode);
          });
    ++number;
  }
}

void ViewController::addFraming(QMenu &panes) {
  constexpr double ZoomStep = 1.25;
  QAction *pin = add(panes, "Pin the views", {{"P"}}, {}, "pin");
  pin->setCheckable(true);
  QMenu &graph = *menu_.addMenu("Zoom");
  // The keys work on the graph if there is one, wherever the last click was.
  const auto zoomed = [this]() -> views::ScenePane & {
    views::ScenePane &active = workspace_.activePane();
    views::ScenePane &other =
        &active == &workspace_.firstPane() ? workspace_.secondPane() : workspace_.firstPane();
    return !active.showsGraph() && other.showsGraph() && other.isVisible() ? other : active;
  };
  const QList<QAction *> graphTools{
      add(
          graph, "Zoom out", {{"-"}}, [zoomed] { zoomed().canvas().zoom(1 / ZoomStep); }, "minus"),
      add(
          graph, "Zoom in", {{"+"}, {"="}}, [zoomed] { zoomed().canvas().zoom(ZoomStep); }, "plus"),
      add(graph, "Fit", {{"F"}}, [zoomed] { zoomed().canvas().fit(); }, "fit")};
  add(graph, "Widen the graph", {{"W"}}, [zoomed] { zoomed().widen(); });
  QAction *find = add(
      "Find in this pane", {{"Ctrl+F"}},
      [this] {
        workspace_.activePane().setCover(nullptr);
        workspace_.activePane().searchLine().begin();
      },
      "find");
  QAction *maximise = add(
      panes, "Maximise this pane, or restore it", {{"Z"}}, [this] { workspace_.toggleMaximised(); },
      "maximise");

  for (views::ScenePane *pane : {&workspace_.firstPane(), &workspace_.secondPane()}) {
    connect(pin, &QAction::toggled, pane, &views::ScenePane::setPinned);
    for (QAction *tool : graphTools)
      pane->addTool(tool, [pane] { return pane->showsGraph(); });
    pane->addTool(find, [pane] { return !pane->showsGraph() && pane->cover() == nullptr; });
    pane->addTool(actions_.find(pane == &workspace_.firstPane() ? "Export the first pane…"
                                                                : "Export the second pane…"),
                  [pane] { return pane->cover() == nullptr; });
    pane->addTool(maximise);
  }
  tools_.addAction(pin);
}

// These work in whichever of cglens's windows is in front.
void ViewController::addSizes() {
  QMenu *menu = menu_.addMenu("Size");
  const auto everywhere = [this, menu](const QString &text, const QList<QKeySequence> &keys,
                                       const std::function<void()> &run) {
    actions_.add(menu, {text, keys, run, {}, Needs::Nothing})
        ->setShortcutContext(Qt::ApplicationShortcut);
  };
  const auto resizeText = [](double factor) {
    views::TextSize::instance().setFactor(std::round(factor * 10) / 10);
    QSettings().setValue("text-size", views::TextSize::factor());
  };
  everywhere("Larger text", {{"Ctrl++"}, {"Ctrl+="}},
             [resizeText] { resizeText(views::TextSize::factor() + 0.1); });
  everywhere("Smaller text", {{"Ctrl+-"}},
             [resizeText] { resizeText(views::TextSize::factor() - 0.1); });
  everywhere("Usual text", {{"Ctrl+0"}}, [resizeText] { resizeText(1); });
  everywhere("Full screen", {{"Ctrl+Shift+F"}}, [this] {
    QWidget *front =
        QApplication::activeWindow() != nullptr ? QApplication::activeWindow() : &window_;
    front->setWindowState(front->windowState() ^ Qt::WindowFullScreen);
  });
}

void ViewController::showFunctionTable() {
  delete window_.findChild<FunctionDialog *>();
  auto *dialog = new FunctionDialog(session_, &window_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &FunctionDialog::chosen, this, [this](trace::FunctionId function) {
    window_.activateWindow();
    document_.openFunction(function);
  });
  connect(dialog, &FunctionDialog::pairChosen, this,
          [this](const analysis::FunctionStats &a, const analysis::FunctionStats &b) {
            if (document_.isRecording())
              return banner_.showNotice("Wait until this recording has ended.");
            auto *both = new CompareWindow(
                {.input = document_.tracePath(), .functions = {views::qt(a.name)}},
                views::qt(a.demangled),
                {.input = document_.tracePath(), .functions = {views::qt(b.name)}},
                views::qt(b.demangled), session_.preferences(), &window_);
            both->setAttribute(Qt::WA_DeleteOnClose);
            both->show();
          });
  dialog->show();
}

void ViewController::addPreferences() {
  using views::Preferences;
  actions_.addPreference(menu_, "Open units to show their nodes in full", {"O"},
                         &Preferences::openUnits);
  actions_.addPreference(menu_, "Fold blocks to their headers", {"H"}, &Preferences::foldBlocks);
  actions_.addPreference(menu_, "Fold loops into one box", {"Shift+H"}, &Preferences::foldLoops);
  actions_.addPreference(menu_, "Show LLVM's full print", {"V"}, &Preferences::fullPrint);
  actions_.addPreference(menu_, "Show dominators", {"M"}, &Preferences::showDominators);
  actions_.addPreference(menu_, "Shade blocks by frequency", {}, &Preferences::shadeByFrequency);
  actions_.addPreference(menu_, "Show debug instructions", {"D"}, &Preferences::showDebug);
  const auto switchTheme = [this] {
    Preferences preferences = session_.preferences();
    preferences.dark = !preferences.dark;
    session_.setPreferences(preferences);
    QSettings().setValue("dark", preferences.dark);
  };
  tools_.addAction(
      actions_.add(&menu_, {"Light or dark", {{"Ctrl+T"}}, switchTheme, "theme", Needs::Nothing}));
}

void ViewController::selectByName() {

  QStringList names;
  for (const views::Thing &thing : views::thingsAt(*session_.cursor()))
    names << views::nameOf(thing, *session_.cursor());
  names.removeAll(QString());
  auto *dialog = new QInputDialog(&window_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Select by name");
  dialog->setLabelText(
      "For example bb.3, bb.3:ADD32rr, t7, SU(4), %5, %stack.0, variable x, or bb.0 -> bb.2");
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
      banner_.showBriefly(error.what());
    }
  });
  dialog->open();
}

void ViewController::showVariableTable() {
  if (auto *known = window_.findChild<VariableTable *>(); known != nullptr && !known->isPartial()) {
    known->show();
    return known->activateWindow();
  }
  delete window_.findChild<VariableTable *>();
  auto *table = new VariableTable(
      session_.sharedTrace(),
      session_.cursor() != nullptr ? session_.cursor()->sharedTimeline() : nullptr, &window_);
  table->setAttribute(Qt::WA_DeleteOnClose);
  connect(&document_, &Document::opened, table, &QWidget::close);
  connect(table, &VariableTable::chosen, this,
          [this](trace::FunctionId function, trace::VariableId variable, std::size_t step) {
            window_.activateWindow();

            document_.openFunction(function, [this, variable, step] {
              session_.goTo(step);
              workspace_.showView(views::View::Variables);
              session_.select(variable);
            });
          });
  table->show();
}

} // namespace cglens::app
