// Edit and see: text that is typed on the start page or in the Source pane is recorded after a
// pause.
#pragma once

#include "app/window/controller.h"
#include "app/window/editing/edit_panel.h"
#include "app/window/files/start_page.h"

namespace cglens::app {

class EditController : public Controller {
public:
  EditController(const WindowParts &parts, StartPage &start, std::function<void()> showStartPage);

private:
  void addActions();
  void listen();
  /// False, with a word on why, if the input cannot be edited.
  bool beginEditing(int line = 0);
  void endEditing();
  bool isEditing() const { return editor_->isVisibleTo(&workspace_); }
  void takeOpened();
  void takeRefusal(const RecordOptions &options, const QString &details);
  void showOutcome();
  void showColours();
  void followCaret();
  void followSelection();
  void refreshActions();
  void save();
  void saveTo(const QString &path);
  void discard();

  std::function<void()> showStartPage_;
  EditPanel *starter_; ///< On the start page.
  EditPanel *editor_;  ///< In the Source pane.
  QAction *edit_ = nullptr;
  QAction *save_ = nullptr;
  QAction *discard_ = nullptr;
  std::shared_ptr<const trace::Reader> shownTrace_;
  QString messages_; ///< Of the run on show.
  bool outcomeDue_ = false;
};

} // namespace cglens::app
