// The window: the start page or the workspace, and what can be done with a file.
#pragma once

#include "app/helpers/reproducer.h"
#include "app/window/banner.h"
#include "app/window/document.h"
#include "app/window/function_picker.h"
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

protected:
  void dragEnterEvent(QDragEnterEvent *event) override;
  void dropEvent(QDropEvent *event) override;

private:
  // In main_window_actions.cpp.
  QAction *action(QMenu *menu, const QString &text, const QList<QKeySequence> &keys,
                  const QString &icon, const std::function<void()> &run);
  void addFileActions();
  void addStepActions();
  void addViewActions();
  void addPreference(QMenu *menu, const QString &text, const QKeySequence &key,
                     bool views::Preferences::*field);
  void addProgress();
  void setPlaying(std::optional<replay::Direction> direction);

  // In main_window_export.cpp.
  QString exportName(views::View view, const QString &suffix) const;
  void exportPane(views::ScenePane &pane);
  void copyPane(views::ScenePane &pane);
  void exportSteps();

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
  /// `write` returns a warning, if it has one.
  void askWhereToSave(const QString &title, const QString &name, const QStringList &filters,
                      const std::function<QString(const QString &)> &write);
  void showPage(QWidget *page);
  void showProgress();
  void applyPreferences();

  views::Session session_;
  Document document_{session_};
  QTemporaryDir examples_;
  QToolBar *tools_;
  Banner *banner_;
  QStackedWidget *pages_;
  StartPage *start_;
  Workspace *workspace_;
  FunctionPicker *functions_;
  QAction *flags_ = nullptr;
  QAction *save_ = nullptr;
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
