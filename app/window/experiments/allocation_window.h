// The allocation lab: a function's live ranges, coloured by hand or by a textbook's algorithms.
#pragma once

#include "app/window/banner.h"
#include "app/window/notes/exporter.h"
#include "views/registers/lab/allocation_scenes.h"

#include <QMainWindow>

namespace cglens::app {

class AllocationWindow : public QMainWindow {
  Q_OBJECT

public:
  AllocationWindow(std::shared_ptr<const views::AllocationSubject> subject, replay::StepIndex step,
                   const views::Preferences &preferences, QWidget *parent);
  AllocationWindow(const AllocationWindow &) = delete;
  AllocationWindow &operator=(const AllocationWindow &) = delete;
  ~AllocationWindow() override;

  views::AllocationModel &model() { return model_; }
  views::Canvas &graphCanvas();
  const Banner &banner() const { return *banner_; }
  QString sentence() const { return sentence_->text(); }

private:
  class Board;

  void addKeys();
  void choose(const std::optional<views::Thing> &thing);
  void selectNext(int by);
  void refresh();
  views::Snapshot snapshotOf(const Board &board) const;

  views::Session session_; ///< It has no trace, and is there for its theme.
  views::AllocationModel model_;
  std::optional<views::AllocationChart> chart_;
  std::size_t charted_ = 0; ///< The graph that `chart_` is of.
  Banner *banner_;
  Exporter exporter_{session_, *banner_};
  views::PlainLabel *title_;
  views::PlainLabel *sentence_;
  Board *graph_;
  Board *ranges_;
};

/// Reads the ranges on the worker's thread, and opens the lab over the banner's window, or says in
/// the banner why it cannot.
void openAllocationLab(const views::Session &session, views::Worker &worker, Banner &banner);

} // namespace cglens::app
