// Two runs of a function, or two functions of one run, side by side.
//
// It opens on the two assemblies, under a table of the functions that differ. From there it leads
// to the first step whose difference lasts, and both then step together, with the lines that differ
// lit.
#pragma once

#include "app/window/banner.h"
#include "app/window/files/document.h"
#include "engine/analysis/compare/comparison.h"
#include "views/panes/scene_pane.h"

#include "app/window/emission/function_table.h"
#include <QMainWindow>

namespace cglens::app {

class CompareWindow : public QMainWindow {
  Q_OBJECT

public:
  /// A is a trace, which is read from where it lies. B is opened or recorded. Each opens on A's
  /// function, unless B is the same trace and names another.
  CompareWindow(const RecordOptions &a, const QString &titleOfA, const RecordOptions &b,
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
  void showAssemblies();
  void showLastingDifference();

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
    std::string function;
  };

  QWidget *build(Side &side, const QString &title);
  void addTools();
  void begin();
  void choose(const analysis::StatsChange &change);
  void showPlace(Side &side);
  bool hasAssemblies() const;
  void compare();
  void step(replay::Direction direction, replay::Stride stride);
  void goToDifference(replay::Direction direction);
  analysis::StepPair here() const;

  std::array<Side, 2> sides_;
  Banner *banner_;
  views::PlainLabel *verdict_;
  FunctionTable *table_;
  QAction *ignoreDebug_ = nullptr;
  views::Worker comparer_;
  views::Worker tracer_; ///< Finds the difference that lasts.
  bool begun_ = false;
  bool isExperiment_;
  bool twoFunctions_ = false;
  std::optional<analysis::Comparison> comparison_;
  std::vector<analysis::Difference> differences_;
};

/// The input's name, its flags and its recorder.
QString titleOf(const RecordOptions &options);

} // namespace cglens::app
