// The scheduling lab: one region, ordered by cglens or by hand, and shown in the usual views.
#pragma once

#include "app/helpers/recorder_job.h"
#include "app/window/banner.h"
#include "app/window/files/document.h"
#include "app/window/notes/exporter.h"
#include "views/panes/article.h"
#include "views/panes/scene_pane.h"
#include "views/scheduling/lab/lab_model.h"

#include <QMainWindow>

namespace cglens::app {

class LabWindow : public QMainWindow {
  Q_OBJECT

public:
  /// `run` records an experiment on the cursor's run. Throws lab::NoSubject.
  LabWindow(const replay::Cursor &cursor, RecordOptions run, const views::Preferences &preferences,
            QWidget *parent);
  LabWindow(const LabWindow &) = delete;
  LabWindow &operator=(const LabWindow &) = delete;
  ~LabWindow() override;

  /// The run's trace is gone, so it cannot be compiled again.
  void forgetRun() { run_.reset(); }

  views::Session &session() { return session_; }
  views::LabModel &model() { return model_; }
  views::ScenePane &firstPane() { return *graphs_; }

private:
  void addKeys();
  void pickClicked();
  void compile();
  void tell();

  std::optional<RecordOptions> run_;
  views::Session session_;
  views::LabModel model_;
  Banner *banner_;
  Exporter exporter_{session_, *banner_};
  views::ScenePane *graphs_;
  views::ScenePane *cycles_;
  views::ArticleView *text_;
};

/// Opens it at the session's step, over the banner's window, or says in the banner why it cannot.
void openSchedulingLab(const views::Session &session, const Document &document, Banner &banner);

} // namespace cglens::app
