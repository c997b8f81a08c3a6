// The window: the start page or the workspace. What can be done in it is up to its controllers.
#pragma once

#include "app/window/debugging/debug_controller.h"
#include "app/window/experiments/experiment_controller.h"
#include "app/window/files/file_controller.h"
#include "app/window/files/start_page.h"
#include "app/window/notes/note_controller.h"
#include "app/window/recording_status.h"
#include "app/window/step_controller.h"
#include "app/window/view_controller.h"

#include "app/window/editing/edit_controller.h"
#include "app/window/help/help_controller.h"
#include <QStackedWidget>

namespace cglens::app {

class MainWindow : public QMainWindow {
  Q_OBJECT

public:
  MainWindow();
  MainWindow(const MainWindow &) = delete;
  MainWindow &operator=(const MainWindow &) = delete;
  ~MainWindow() override;

  void open(const RecordOptions &options, const QString &start = {}) {
    files_.open(options, start);
  }

  views::Session &session() { return session_; }
  Document &document() { return document_; }
  Workspace &workspace() { return *workspace_; }
  const Actions &commands() const { return actions_; }
  const Banner &banner() const { return *banner_; }
  const Banner &experimentBanner() const { return *experiment_; }

protected:
  void closeEvent(QCloseEvent *event) override;
  void dragEnterEvent(QDragEnterEvent *event) override;
  void dropEvent(QDropEvent *event) override;

private:
  void turnPage();
  void showPage(QWidget *page);
  void showContextMenu(QPoint position);
  void applyPreferences();

  views::Session session_;
  Document document_{session_};
  NoteKeeper keeper_{session_, document_};
  Actions actions_{*this, session_};
  QToolBar *tools_ = addToolBar("Tools");
  Banner *banner_ = new Banner;
  Banner *experiment_ = new Banner;
  QStackedWidget *pages_ = new QStackedWidget;
  StartPage *start_ = new StartPage;
  Workspace *workspace_ = new Workspace(session_);
  std::pair<const views::Theme *, double> appliedLook_; ///< With the size of text.

  // In the order of their menus, and of their places on the tool bar.
  WindowParts parts_{*this, *tools_, *banner_, *workspace_, session_, document_, actions_};
  FileController files_{parts_, keeper_, [this] { turnPage(); }};
  StepController steps_{parts_};
  RecordingStatus status_{parts_};
  ViewController views_{parts_};
  DebugController debugging_{parts_};
  NoteController notes_{parts_, keeper_};
  ExperimentController experiments_{parts_, *experiment_};
  EditController editing_{parts_, *start_, [this] { showPage(start_); }};
  HelpController help_{parts_};
};

} // namespace cglens::app
