// The module's functions with their figures, or with how those differ between two runs.
#pragma once

#include "engine/analysis/emission/module_stats.h"
#include "views/canvas/theme.h"

#include <QSortFilterProxyModel>
#include <QTreeView>

namespace cglens::app {

class FunctionTable : public QTreeView {
  Q_OBJECT

public:
  FunctionTable();

  void setStats(const std::vector<analysis::FunctionStats> &stats, const views::Theme &theme);
  /// They keep their order until a heading is clicked.
  void setChanges(std::vector<analysis::StatsChange> changes, const views::Theme &theme);
  void setFilter(const QString &text) { sorted_.setFilterFixedString(text); }
  /// For one run, each has only its B.
  const analysis::StatsChange &at(const QModelIndex &index) const;
  void selectFunction(const std::string &name);

private:
  class Model;

  void fitColumns(int width);

  Model *model_;
  QSortFilterProxyModel sorted_;
};

} // namespace cglens::app
