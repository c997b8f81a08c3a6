// The rows of the table of all variables.
#pragma once

#include "engine/analysis/variables/module_coverage.h"

#include <QSortFilterProxyModel>

namespace cglens::app {

class VariableModel : public QAbstractTableModel {
public:
  enum Column : std::uint8_t { Name, Function, Where, Scope, Covered, Lost, Pass, How, Columns };
  struct Line {
    analysis::VariableSummary summary;
    QString function;
  };

  const std::deque<Line> &lines() const { return lines_; }
  void add(std::vector<Line> lines);
  /// A view of it that sorts the columns of figures as numbers.
  QSortFilterProxyModel *sorted();

  int rowCount(const QModelIndex &parent) const override;
  int columnCount(const QModelIndex &parent) const override;
  QVariant headerData(int column, Qt::Orientation orientation, int role) const override;
  QVariant data(const QModelIndex &index, int role) const override;

private:
  class Sorted;

  std::deque<Line> lines_;
};

} // namespace cglens::app
