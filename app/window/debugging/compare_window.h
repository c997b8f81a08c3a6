// Two runs of a function side by side, stepping together, with the lines that differ lit.
#pragma once

#include "app/window/banner.h"
#include "app/window/files/document.h"
#include "engine/analysis/compare/comparison.h"
#include "views/panes/scene_pane.h"

#include <QMainWindow>

namespace cglens::app {

class CompareWindow : public QMainWindow {
  Q_OBJECT

public:
  /// A is a trace, which is read from where it lies. B is opened or recorded.
  CompareWindow(const RecordOptions &a, const QString &titleOfA, RecordOptions b,
                const QString &titleOfB, const views::Preferences &preferences, QWidget *parent);
  CompareWindow(const CompareWindow &) = delete;
  CompareWindow &operator=(const CompareWindow &) = delete;
  ~CompareWindow() override;

  bool isReady() const { return comparison_.has_value(); }
  views::Session &session(bool ofA) { return sides_[ofA ? 0 : 1].session; }
  QString verdict() const { return verdict_->text(); }

  void showNotice(const QString &text) { banner_->showNotice(text); }
  const Banner &banner() const { return *banner_; }
  void showSteps(analysis::StepPair steps);

Q_SIGNALS:
  /// Both runs are recorded and compared.
  void ready();

private:
  struct Side {
    views::Session session;
    Document document{session};
    views::PlainLabel *title = nullptr;
    views::PlainLabel *place = nullptr;
    views::ScenePane *pane = nullptr;
  };

  QWidget *build(Side &side, const QString &title);
  void addTools();
  void begin();
  void compare();
  void step(replay::Direction direction, replay::Stride stride);
  void goToDifference(replay::Direction direction);
  analysis::StepPair here() const;

  std::array<Side, 2> sides_;
  Banner *banner_;
  views::PlainLabel *verdict_;
  QAction *ignoreDebug_ = nullptr;
  views::Worker comparer_;
  std::optional<analysis::Comparison> comparison_;
  std::vector<analysis::Difference> differences_;
};

/// The input's name, its flags and its recorder.
QString titleOf(const RecordOptions &options);

} // namespace cglens::app
