#include "app/window/debugging/debug_controller.h"

#include "app/helpers/files.h"
#include "app/helpers/reproducer.h"
#include "app/window/debugging/compare_window.h"
#include "app/window/files/dialogs.h"
#include "app/window/files/flags_dialog.h"

#include "app/helpers/unsaved_text.h"
#include <QFileDialog>
#include <QMenuBar>

namespace cglens::app {

using replay::Direction;
using Tab = views::DebuggerPane::Tab;

DebugController::DebugController(const WindowParts &parts) : Controller(parts) {
  QMenu &menu = actions_.addMenu("&Debug");
  connect(&workspace_.debugger(), &views::Debugger::ranOut, this,
          [this] { banner_.showBriefly("No breakpoint lay in the way."); });
  actions_.add(
      &menu, {"Continue", {{"F5"}}, [this] { workspace_.debugger().resume(Direction::Forward); }});
  actions_.add(&menu, {"Continue backwards", {{"Shift+F5"}}, [this] {
                         workspace_.debugger().resume(Direction::Backward);
                       }});
  actions_.add(&menu, {"Add a breakpoint", {{"Ctrl+B"}}, [this] {
                         workspace_.lists().showTab(Tab::Breakpoints);
                       }});
  actions_.add(&menu, {"Watch the selection", {{"F9"}}, [this] {
                         if (!workspace_.debugger().watchSelection())
                           return banner_.showBriefly(
                               "Select a block, instruction, node, register or variable first.");
                         workspace_.lists().showTab(Tab::Breakpoints);
                         workspace_.setFocus();
                       }});
  actions_.add(&menu, {"Run to first finding", {{"N"}}, [this] {
                         workspace_.lists().showTab(Tab::Findings);
                         workspace_.debugger().runToFinding();
                       }});
  menu.addSeparator();
  actions_.add(&menu,
               {"Search all steps", {{"/"}}, [this] { workspace_.lists().showTab(Tab::Search); }});
  actions_.add(&menu, {"List remarks", {}, [this] { workspace_.lists().showTab(Tab::Remarks); }});
  actions_.add(&menu,
               {"Bookmark this step", {{"B"}}, [this] {
                  workspace_.debugger().toggleBookmark(infoOf(workspace_.activePane().view()).name);
                  workspace_.lists().showTab(Tab::Notes);
                }});
  actions_.add(&menu, {"Go back", {{"Alt+Left"}}, [this] {
                         workspace_.debugger().revisit(Direction::Backward);
                       }});
  actions_.add(&menu, {"Go forward", {{"Alt+Right"}}, [this] {
                         workspace_.debugger().revisit(Direction::Forward);
                       }});
  menu.addSeparator();
  actions_.add(&menu, {"Save a reproducer for this pass…", {{"Ctrl+Shift+S"}}, [this] {
                         makeReproducer();
                       }});
  actions_.add(&menu,
               {"Compare with other flags or another LLVM…", {{"Ctrl+D"}}, [this] {
                  if (document_.showsSavedTrace())
                    return banner_.showNotice(
                        "A saved trace is not recorded again. Compare it with another file.");
                  askForFlags(window_, document_.shown(), session_.trace(),
                              [this](const RecordOptions &options) { compareWith(options); });
                }});
  actions_.add(&menu, {"Compare with another file…", {{"Ctrl+Shift+D"}}, [this] {
                         askWhatToOpen(window_, [this](const QString &path) {
                           compareWith(withUnsavedText({path}));
                         });
                       }});
}

void DebugController::compareWith(const RecordOptions &other) {
  if (document_.isRecording())
    return banner_.showNotice("Wait until this recording has ended.");
  auto *window = new CompareWindow(
      {.input = document_.tracePath(),
       .functions = {views::qt(session_.cursor()->timeline().info().name)}},
      titleOf(document_.shown()), other, titleOf(other), session_.preferences(), &window_);
  window->setAttribute(Qt::WA_DeleteOnClose);
  window->show();
}

// Each try compiles the module twice.
void DebugController::makeReproducer() {
  if (reproducer_.isBusy())
    return;
  if (session_.trace()->run().experiment)
    return banner_.showNotice("A reproducer cannot hold an experiment. Go back to LLVM's own run.");
  RecordOptions options = document_.shown();
  options.flagsFromFile |= document_.showsSavedTrace();
  banner_.showProgress("Trying the reproducer…", [this] {
    reproducer_.cancel();
    banner_.hide();
  });
  reproducer_.runTask([this, options, timeline = session_.cursor()->sharedTimeline(),
                       step = session_.cursor()->index()](
                          const views::Worker::Task &task) -> views::Worker::Delivery {
    try {
      return [this, made = app::makeReproducer(*timeline, step, options, task.stop())] {
        offerReproducer(made);
      };
    } catch (const std::runtime_error &error) {
      return [this, details = QString(error.what())] {
        banner_.showError("There is no reproducer.", details);
      };
    }
  });
}

void DebugController::offerReproducer(const Reproducer &made) {
  const auto save = [this, made] {
    askWhereToSave(banner_, "Save the reproducer",
                   QString("before-%1.%2").arg(made.boundary.section(',', 0, 0), made.suffix),
                   {"LLVM test (*." + made.suffix + ")"}, [made](const QString &path) {
                     writeFile(path, made.text);
                     return QString();
                   });
  };
  banner_.hide();
  if (made.boundary == made.pass)
    return save();
  banner_.showNotice(made.caveat());
  banner_.offer("Save that one…", save);
}

} // namespace cglens::app
