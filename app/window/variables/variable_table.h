// Every variable of the module, with the coverage that it lost and the pass that cost it most.
#pragma once

#include "app/window/variables/variable_model.h"
#include "views/panes/pane.h"
#include "views/worker.h"

#include <QDialog>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace cglens::app {

class VariableTable : public QDialog {
  Q_OBJECT

public:
  /// Fills as a thread of its own works through the trace. The function that is `open`, if any, is
  /// not read again.
  VariableTable(const std::shared_ptr<const trace::Reader> &trace,
                const std::shared_ptr<const replay::Timeline> &open, QWidget *parent);

  bool isComplete() const { return complete_; }
  /// It has read a trace that was still being recorded.
  bool isPartial() const { return partial_; }

Q_SIGNALS:
  void chosen(cglens::trace::FunctionId function, cglens::trace::VariableId variable,
              std::size_t step);

protected:
  /// Keys that the filter has no use for work the table.
  void keyPressEvent(QKeyEvent *event) override;

private:
  void choose(const QModelIndex &row);
  void finish(const QString &fault);

  VariableModel model_;
  QSortFilterProxyModel *sorted_;
  QTreeView *table_;
  views::PlainLabel *status_;
  bool partial_ = false;
  bool complete_ = false;
  views::Worker worker_{/*spare=*/true};
};

} // namespace cglens::app
