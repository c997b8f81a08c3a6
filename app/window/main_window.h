// The window: the start page or the workspace, and what can be done with a file.
#pragma once

#include "app/helpers/reproducer.h"
#include "app/window/banner.h"
#include "app/window/document.h"
#include "app/window/exporter.h"
#include "app/window/function_picker.h"
#include "app/window/note_keeper.h"
#include "app/window/start_page.h"
#include "app/window/workspace.h"

#include <QMainWindow>
#include <QProgressBar>
#include <QStackedWidget>
#include <QToolBar>
#include <thread>

namespace cglens::app {

class MainWindow : public QMainWindow {
  Q_OBJECT

public:
  MainWindow();
  MainWindow(const MainWindow &) = delete;
  MainWindow &operator=(const MainWindow &) = delete;
  ~MainWindow() override;

  void open(const RecordOptions &options, const QString &start = {});

  views::Session &session() { return session_; }
  Document &document() { return document_; }
  Workspace &workspace() { return *workspace_; }
  const Banner &banner() const { return *banner_; }
  const Banner &experimentBanner() const { return *experiment_; }

protected:
  void closeEvent(QCloseEvent *event) override;
  void dragEnterEvent(QDragEnterEvent *event) override;
  void dropEvent(QDropEvent *event) override;

private:
  // In main_window_actions.cpp.
  QAction *action(QMenu *menu, const QString &text, const QList<QKeySequence> &keys,
                  const QString &icon, const std::function<void()> &run);
  /// One that needs a step to be on show, and stops the playing.
  QAction *stepAction(QMenu *menu, const QString &text, const QKeySequence &key,
                      const std::function<void()> &run);
  void addFileActions();
  void addExportActions(QMenu *menu);
  void addStepActions();
  void addViewActions();
  void addPreference(QMenu *menu, const QString &text, const QKeySequence &key,
                     bool views::Preferences::*field);
  void addProgress();
  void selectByName();
  void setPlaying(std::optional<replay::Direction> direction);

  // In main_window_notes.cpp.
  void addNoteActions();
  trace::Note newNote(const std::optional<views::Thing> &thing, trace::Note::Kind kind);
  /// Those on the selection, or with none on the step.
  std::vector<trace::Note> notesHere() const;
  void writeNote();
  void toggleHighlight();
  void finishArrow();
  void makeLesson();
  void present(const QString &lesson);

  // In main_window_experiments.cpp.
  void addExperimentActions();
  void openLab();
  /// Asks for whatever the selection does not settle.
  void prepareEdit(trace::Utility utility);
  void applyEdit(const trace::BenchOrder &order);
  void undoEdit();
  void compileOn();
  void showExperiment();
  void showContextMenu(QPoint position);

  // In main_window_debugging.cpp.
  void addDebugActions();
  void compareWith(const RecordOptions &other);
  void makeReproducer();
  void offerReproducer(const Reproducer &made);

  void listenToDocument();
  /// With no `use`, what is chosen is opened.
  void browse(const std::function<void(const QString &)> &use = {});
  void openExample(const QString &file, const QString &kind);
  void chooseFlags(const RecordOptions &options,
                   const std::function<void(const RecordOptions &)> &use = {});
  void showVariableTable();
  void saveTrace();
  void saveTraceAs();
  void showPage(QWidget *page);
  void showProgress();
  void applyPreferences();

  views::Session session_;
  Document document_{session_};
  NoteKeeper keeper_{session_, document_};
  QToolBar *tools_;
  Banner *banner_;
  Banner *experiment_;
  QStackedWidget *pages_;
  StartPage *start_;
  Workspace *workspace_;
  FunctionPicker *functions_;
  QAction *flags_ = nullptr;
  QAction *save_ = nullptr;
  QAction *saveAs_ = nullptr;
  QList<QAction *> noteActions_;
  QList<QAction *> benchActions_; ///< Their data is the utility.
  std::optional<views::Thing> arrowFrom_;
  QAction *play_ = nullptr;
  QList<QAction *> needTrace_;
  QList<QAction *> progressParts_;
  QProgressBar *progress_ = nullptr;
  views::PlainLabel *progressText_ = nullptr;
  QTimer player_;
  std::optional<replay::Direction> playing_;
  const views::Theme *appliedTheme_ = nullptr;
  bool reproducing_ = false;
  std::jthread reproducer_;
};

} // namespace cglens::app
