#include "app/window/view_controller.h"

#include "app/window/variables/variable_table.h"
#include "engine/replay/navigation.h"
#include "views/thing_names.h"

#include <QCompleter>
#include <QInputDialog>
#include <QLineEdit>
#include <QSettings>
#include <QShortcut>

namespace cglens::app {

ViewController::ViewController(const WindowParts &parts)
    : Controller(parts), menu_(actions_.addMenu("&View")) {
  constexpr int LastDigit = 9;
  for (int number = 1; const views::ViewInfo &view : views::allViews()) {
    add(view.title,
        number <= LastDigit ? QList<QKeySequence>{QString::number(number)} : QList<QKeySequence>(),
        [this, &view] { workspace_.showView(view.view); });
    ++number;
  }
  add("All variables…", {{"Ctrl+L"}}, [this] { showVariableTable(); });
  addFraming();
  add("Clear the selection", {{"Esc"}}, [this] {
    session_.select(std::nullopt);
    workspace_.setFocus();
  });
  actions_.add(&menu_, {"Select by name…", {{"S"}}, [this] { selectByName(); }});
  menu_.addSeparator();
  add("Next pane", {{"F6"}}, [this] { workspace_.focusNextPane(1); });
  add("Previous pane", {{"Shift+F6"}}, [this] { workspace_.focusNextPane(-1); });
  add("Reset the panes", {}, [this] { workspace_.resetLayout(); });
  menu_.addSeparator();
  addPreferences();
}

QAction *ViewController::add(const QString &text, const QList<QKeySequence> &keys,
                             const std::function<void()> &run, const QString &icon) {
  return actions_.add(&menu_, {text, keys, run, icon, Needs::Trace});
}

void ViewController::addFraming() {
  constexpr double ZoomStep = 1.25;
  views::ScenePane &graphs = workspace_.graphs();
  QAction *pin = add("Pin the views", {{"P"}}, {}, "pin");
  pin->setCheckable(true);
  for (views::ScenePane *pane : {&graphs, &workspace_.sheets()})
    connect(pin, &QAction::toggled, pane, &views::ScenePane::setPinned);
  menu_.addSeparator();
  for (QAction *tool : {add(
                            "Zoom out", {{"-"}, {"Ctrl+-"}},
                            [&graphs] { graphs.canvas().zoom(1 / ZoomStep); }, "minus"),
                        add(
                            "Zoom in", {{"+"}, {"="}, {"Ctrl++"}},
                            [&graphs] { graphs.canvas().zoom(ZoomStep); }, "plus"),
                        add(
                            "Fit", {{"F"}}, [&graphs] { graphs.canvas().fit(); }, "fit"),
                        pin, actions_.find("Export the graph…")})
    graphs.addTool(tool);
  workspace_.sheets().addTool(actions_.find("Export the lower pane…"));
  add("Widen the graph", {{"W"}}, [&graphs] { graphs.widen(); });
}

void ViewController::addPreferences() {
  using views::Preferences;
  actions_.addPreference(menu_, "Open units to show their nodes in full", {"O"},
                         &Preferences::openUnits);
  actions_.addPreference(menu_, "Fold blocks to their headers", {"H"}, &Preferences::foldBlocks);
  actions_.addPreference(menu_, "Show dominators", {"M"}, &Preferences::showDominators);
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
  auto *table = new VariableTable(session_.sharedTrace(), &window_);
  table->setAttribute(Qt::WA_DeleteOnClose);
  connect(&document_, &Document::opened, table, &QWidget::close);
  connect(table, &VariableTable::chosen, this,
          [this](trace::FunctionId function, trace::VariableId variable, std::size_t step) {
            window_.activateWindow();

            document_.openFunction(function, [this, variable, step] {
              session_.goTo(step);
              workspace_.sheets().showView(views::View::Variables);
              session_.select(variable);
            });
          });
  table->show();
}

} // namespace cglens::app
