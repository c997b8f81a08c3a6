#include "app/window/variables/variable_model.h"

#include "engine/analysis/variables/coverage.h"
#include "views/thing.h"

namespace cglens::app {
namespace {

using views::qt;

std::optional<double> figureOf(const analysis::VariableSummary &line, int column) {
  switch (column) {
  case VariableModel::Scope:
    return line.scope;
  case VariableModel::Covered:
    return line.covered;
  case VariableModel::Lost: // Of two that lost the same share, the one with more scope lost more.
    return line.lost * (1 + line.scope * 1e-9);
  default:
    return std::nullopt;
  }
}

QString cellOf(const VariableModel::Line &line, int column) {
  const analysis::VariableSummary &own = line.summary;
  switch (column) {
  case VariableModel::Name:
    return qt(own.name);
  case VariableModel::Function:
    return line.function;
  case VariableModel::Where:
    return qt(own.origin);
  case VariableModel::Scope:
    return QString::number(std::lround(own.scope));
  case VariableModel::Covered:
    return qt(analysis::percent(own.covered));
  case VariableModel::Lost:
    return qt(analysis::percent(own.lost));
  case VariableModel::Pass:
    return qt(own.pass);
  default:
    return qt(own.summary);
  }
}

} // namespace

class VariableModel::Sorted : public QSortFilterProxyModel {
public:
  explicit Sorted(VariableModel &model) : QSortFilterProxyModel(&model), lines_(model.lines_) {
    setSourceModel(&model);
  }

protected:
  bool lessThan(const QModelIndex &left, const QModelIndex &right) const override {
    const Line &one = lines_[static_cast<std::size_t>(left.row())];
    const Line &other = lines_[static_cast<std::size_t>(right.row())];
    const std::optional<double> figure = figureOf(one.summary, left.column());
    return figure ? figure < figureOf(other.summary, left.column())
                  : cellOf(one, left.column()) < cellOf(other, left.column());
  }

private:
  const std::deque<Line> &lines_;
};

void VariableModel::add(std::vector<Line> lines) {
  if (lines.empty())
    return;
  beginInsertRows({}, rowCount({}), rowCount({}) + static_cast<int>(lines.size()) - 1);
  std::ranges::move(lines, std::back_inserter(lines_));
  endInsertRows();
}

QSortFilterProxyModel *VariableModel::sorted() { return new Sorted(*this); }

int VariableModel::rowCount(const QModelIndex &parent) const {
  return parent.isValid() ? 0 : static_cast<int>(lines_.size());
}

int VariableModel::columnCount(const QModelIndex &parent) const {
  return parent.isValid() ? 0 : Columns;
}

QVariant VariableModel::headerData(int column, Qt::Orientation, int role) const {
  constexpr std::array Titles{"Variable", "Function", "Where",     "Scope",
                              "Covered",  "Lost",     "Mostly by", "How (inferred)"};
  return role == Qt::DisplayRole && column >= 0 && column < Columns
             ? QString(Titles.at(static_cast<std::size_t>(column)))
             : QVariant();
}

QVariant VariableModel::data(const QModelIndex &index, int role) const {
  const Line &line = lines_[static_cast<std::size_t>(index.row())];
  if (role == Qt::TextAlignmentRole && figureOf(line.summary, index.column()))
    return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
  return role == Qt::DisplayRole ? cellOf(line, index.column()) : QVariant();
}

} // namespace cglens::app
