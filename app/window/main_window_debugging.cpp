// The window's Debug menu: breakpoints, findings, reproducers and a second run.
#include "app/window/main_window.h"

#include "app/helpers/files.h"
#include "app/helpers/reproducer.h"
#include "app/window/compare_window.h"
#include "app/window/flags_dialog.h"

#include <QFileDialog>
#include <QMenuBar>

namespace cglens::app {

using replay::Direction;
using Tab = views::DebuggerPane::Tab;

void MainWindow::addDebugActions() {
  QMenu *menu = menuBar()->addMenu("&Debug");
  const auto resume = [this](Direction direction) {
    if (!workspace_->debugger().resume(direction))
      banner_->showBriefly("No breakpoint lay in the way.");
  };
  stepAction(menu, "Continue", {"F5"}, [resume] { resume(Direction::Forward); });
  stepAction(menu, "Continue backwards", {"Shift+F5"}, [resume] { resume(Direction::Backward); });
  stepAction(menu, "Add a breakpoint", {"Ctrl+B"},
             [this] { workspace_->lists().showTab(Tab::Breakpoints); });
  stepAction(menu, "Watch the selection", {"F9"}, [this] {
    if (!workspace_->debugger().watchSelection())
      return banner_->showBriefly("Select a block, instruction, node, register or variable first.");
    workspace_->lists().showTab(Tab::Breakpoints);
    workspace_->setFocus();
  });
  stepAction(menu, "Run to first finding", {"N"}, [this] {
    workspace_->lists().showTab(Tab::Findings);
    workspace_->debugger().runToFinding();
  });
  menu->addSeparator();
  stepAction(menu, "Search all steps", {"/"}, [this] { workspace_->lists().showTab(Tab::Search); });
  stepAction(menu, "Bookmark this step", {"B"}, [this] {
    workspace_->debugger().toggleBookmark(infoOf(workspace_->activePane().view()).name);
    workspace_->lists().showTab(Tab::Notes);
  });
  stepAction(menu, "Go back", {"Alt+Left"},
             [this] { workspace_->debugger().revisit(Direction::Backward); });
  stepAction(menu, "Go forward", {"Alt+Right"},
             [this] { workspace_->debugger().revisit(Direction::Forward); });
  menu->addSeparator();
  stepAction(menu, "Save a reproducer for this pass…", {"Ctrl+Shift+S"},
             [this] { makeReproducer(); });
  stepAction(menu, "Compare with other flags or another LLVM…", {"Ctrl+D"}, [this] {
    if (document_.showsSavedTrace())
      return banner_->showNotice(
          "A saved trace is not recorded again. Compare it with another file.");
    chooseFlags(document_.shown(), [this](const RecordOptions &options) { compareWith(options); });
  });
  stepAction(menu, "Compare with another file…", {"Ctrl+Shift+D"},
             [this] { browse([this](const QString &path) { compareWith({path}); }); });
}

void MainWindow::compareWith(const RecordOptions &other) {
  if (document_.isRecording())
    return banner_->showNotice("Wait until this recording has ended.");
  auto *window = new CompareWindow(
      {.input = document_.tracePath(),
       .functions = {views::qt(session_.cursor()->timeline().info().name)}},
      titleOf(document_.shown()), other, titleOf(other), session_.preferences(), this);
  window->setAttribute(Qt::WA_DeleteOnClose);
  window->show();
}

// Each try compiles the module twice, so it has a thread of its own, and its own copy of the steps.
void MainWindow::makeReproducer() {
  if (reproducing_)
    return;
  if (session_.trace()->run().experiment)
    return banner_->showNotice(
        "A reproducer cannot hold an experiment. Go back to LLVM's own run.");
  RecordOptions options = document_.shown();
  options.flagsFromFile |= document_.showsSavedTrace();
  reproducing_ = true;
  banner_->showNotice("Trying the reproducer…");
  reproducer_ = std::jthread([this, options, path = document_.tracePath(),
                              function = session_.cursor()->timeline().function().id,
                              step = session_.cursor()->index()] {
    std::function<void()> report;
    try {
      const replay::Timeline timeline(std::make_shared<trace::Reader>(nativePath(path)), function);
      report = [this, made = app::makeReproducer(timeline, step, options)] {
        offerReproducer(made);
      };
    } catch (const std::runtime_error &error) {
      report = [this, details = QString(error.what())] {
        banner_->showError("There is no reproducer.", details);
      };
    }
    QMetaObject::invokeMethod(this, [this, report] {
      reproducing_ = false;
      report();
    });
  });
}

void MainWindow::offerReproducer(const Reproducer &made) {
  const auto save = [this, made] {
    askWhereToSave(*banner_, "Save the reproducer",
                   QString("before-%1.%2").arg(made.boundary.section(',', 0, 0), made.suffix),
                   {"LLVM test (*." + made.suffix + ")"}, [made](const QString &path) {
                     writeFile(path, made.text);
                     return QString();
                   });
  };
  banner_->hide();
  if (made.boundary == made.pass)
    return save();
  banner_->showNotice(made.caveat());
  banner_->offer("Save that one…", save);
}

} // namespace cglens::app
