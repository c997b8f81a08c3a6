#include "app/window/emission/function_table.h"

#include "views/text_size.h"
#include "views/thing.h"

#include <QHeaderView>
#include <QTextDocument>

namespace cglens::app {

using analysis::FunctionStats;
using analysis::StatsChange;
using Measure = FunctionStats::Measure;
using views::qt;

constexpr int SortKey = Qt::UserRole;

class FunctionTable::Model : public QAbstractTableModel {
public:
  using QAbstractTableModel::QAbstractTableModel;

  void setRows(std::vector<StatsChange> rows, bool twoRuns, const views::Theme &theme) {
    beginResetModel();
    rows_ = std::move(rows);
    twoRuns_ = twoRuns;
    withKernels_ = std::ranges::any_of(rows_, &StatsChange::isKernel);
    theme_ = &theme;
    endResetModel();
  }
  const std::vector<StatsChange> &rows() const { return rows_; }

  int rowCount(const QModelIndex &parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
  }
  int columnCount(const QModelIndex &parent) const override {
    return parent.isValid() ? 0 : 1 + static_cast<int>(analysis::measuresFor(withKernels_).size());
  }

  QVariant headerData(int column, Qt::Orientation, int role) const override {
    if (role == Qt::TextAlignmentRole)
      return alignmentOf(column);
    if (role == Qt::ToolTipRole && column > 0 && measureOf(column) == Measure::SpillCost)
      return "Spills and reloads in one call: each counts for LLVM's estimate of how often its "
             "block runs.";
    // With room for the arrow that shows the order.
    return role != Qt::DisplayRole ? QVariant()
           : column == 0           ? QString("Function")
                                   : qt(titleOf(measureOf(column))) + "    ";
  }

  QVariant data(const QModelIndex &index, int role) const override {
    const StatsChange &row = rows_[static_cast<std::size_t>(index.row())];
    if (role == Qt::TextAlignmentRole)
      return alignmentOf(index.column());
    if (index.column() > 0)
      return figure(row, measureOf(index.column()), role);
    const QString name = qt(row.either().demangled) + (!twoRuns_ || (row.a && row.b) ? ""
                                                       : row.a ? " (only in A)"
                                                               : " (only in B)");
    return role == Qt::ToolTipRole                      ? Qt::convertFromPlainText(name)
           : role == Qt::DisplayRole || role == SortKey ? name
                                                        : QVariant();
  }

private:
  static Measure measureOf(int column) {
    return FunctionStats::Measures.at(static_cast<std::size_t>(column - 1));
  }
  static int alignmentOf(int column) {
    return static_cast<int>(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
  }

  QVariant figure(const StatsChange &row, Measure measure, int role) const {
    const std::optional<double> change = row.of(measure);
    const bool changed = twoRuns_ && change.value_or(0) != 0;
    const auto side = [&](const std::optional<FunctionStats> &stats) {
      return qt(spell(measure, stats ? (*stats)[measure] : 0));
    };
    switch (role) {
    case Qt::DisplayRole:
      return changed ? side(row.b) + " (" + qt(spell(measure, change, true)) + ")" : side(row.b);
    case Qt::ToolTipRole:
      return changed ? "A: " + side(row.a) + ", B: " + side(row.b) : QVariant();
    case Qt::ForegroundRole:
      return changed
                 ? ((change > 0) != (measure == Measure::Occupancy) ? theme_->red : theme_->green)
             : twoRuns_ || change.value_or(0) == 0 ? theme_->dim
                                                   : theme_->text;
    case SortKey:
      return change.value_or(twoRuns_ ? 0 : -1);
    default:
      return {};
    }
  }

  std::vector<StatsChange> rows_;
  bool twoRuns_ = false;
  bool withKernels_ = false;
  const views::Theme *theme_ = &views::Theme::light();
};

FunctionTable::FunctionTable() : model_(new Model(this)) {
  sorted_.setSourceModel(model_);
  sorted_.setSortRole(SortKey);
  sorted_.setFilterCaseSensitivity(Qt::CaseInsensitive);
  setModel(&sorted_);
  setAccessibleName("Functions");
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  header()->setSortIndicator(-1, Qt::DescendingOrder);
  setSortingEnabled(true);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
}

// A kernel has twice as many figures, and they take no more room than they need.
void FunctionTable::fitColumns(int width) {
  header()->setDefaultSectionSize(views::TextSize::scaled(width));
  const bool crowded = std::ranges::any_of(model_->rows(), &StatsChange::isKernel);
  for (int column = 1; column < header()->count(); ++column)
    header()->setSectionResizeMode(column, crowded ? QHeaderView::ResizeToContents
                                                   : QHeaderView::Interactive);
}

void FunctionTable::setStats(const std::vector<FunctionStats> &stats, const views::Theme &theme) {
  std::vector<StatsChange> rows;
  rows.reserve(stats.size());
  for (const FunctionStats &one : stats)
    rows.push_back({.b = one});
  model_->setRows(std::move(rows), false, theme);
  fitColumns(110);
  if (sorted_.sortColumn() < 0)
    sortByColumn(1, Qt::DescendingOrder);
}

void FunctionTable::setChanges(std::vector<StatsChange> changes, const views::Theme &theme) {
  model_->setRows(std::move(changes), true, theme);
  fitColumns(150);
}

const StatsChange &FunctionTable::at(const QModelIndex &index) const {
  return model_->rows().at(static_cast<std::size_t>(sorted_.mapToSource(index).row()));
}

void FunctionTable::selectFunction(const std::string &name) {
  const std::vector<StatsChange> &rows = model_->rows();
  const auto row =
      std::ranges::find(rows, name, [](const StatsChange &one) { return one.either().name; });
  if (row != rows.end())
    selectionModel()->select(
        sorted_.mapFromSource(model_->index(static_cast<int>(row - rows.begin()), 0)),
        QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

} // namespace cglens::app
