#include "app/window/variables/variable_table.h"

#include "app/helpers/files.h"
#include "engine/analysis/variables/coverage.h"
#include "views/thing.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QVBoxLayout>

namespace cglens::app {
namespace {

using views::qt;

constexpr int SortKey = Qt::UserRole;
constexpr int LineNumber = Qt::UserRole + 1;
constexpr int LostColumn = 5;

QStandardItem *cell(const QString &text, const QVariant &key = {}) {
  auto *item = new QStandardItem(text);
  item->setData(key.isValid() ? key : text, SortKey);
  if (key.isValid())
    item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
  return item;
}

} // namespace

VariableTable::VariableTable(const std::shared_ptr<const trace::Reader> &trace,
                             const std::shared_ptr<const replay::Timeline> &open, QWidget *parent)
    : QDialog(parent), table_(new QTreeView), status_(new views::PlainLabel("faint", "Reading…")) {
  setWindowTitle("All variables");
  resize(1180, 620);
  model_.setHorizontalHeaderLabels(
      {"Variable", "Function", "Where", "Scope", "Covered", "Lost", "Mostly by", "How (inferred)"});
  auto *sorted = new QSortFilterProxyModel(this);
  sorted->setSourceModel(&model_);
  sorted->setSortRole(SortKey);
  sorted->setFilterKeyColumn(-1);
  sorted->setFilterCaseSensitivity(Qt::CaseInsensitive);
  auto *filter = new QLineEdit;
  filter->setPlaceholderText("Filter by variable, function or pass");
  connect(filter, &QLineEdit::textChanged, sorted, &QSortFilterProxyModel::setFilterFixedString);

  table_->setModel(sorted);
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSortingEnabled(true);
  table_->sortByColumn(LostColumn, Qt::DescendingOrder);
  for (int column = 0; const int width : {130, 190, 190, 64, 78, 64, 150})
    table_->setColumnWidth(column++, width);
  connect(table_, &QTreeView::activated, this, &VariableTable::choose);

  auto *stack = new QVBoxLayout(this);
  stack->addWidget(filter);
  stack->addWidget(table_);
  stack->addWidget(status_);
  partial_ = !trace->outcome();
  worker_.runTask([this, trace, open = partial_ ? nullptr : open](const views::Worker::Task &task) {
    QString fault;
    try {
      for (const trace::FunctionEntry &function : trace->functions()) {
        if (function.storedBytes == 0 || task.stop().stop_requested())
          continue;
        const bool isOpen =
            open && open->function().id == function.id && &open->trace() == trace.get();
        const std::vector<analysis::VariableSummary> lines =
            isOpen ? analysis::summariseVariables(*open)
                   : analysis::summariseVariables(replay::Timeline(trace, function.id));
        task.report([this, name = qt(function.info.demangled), lines] { add(name, lines); });
      }
    } catch (const trace::TraceError &error) {
      fault = error.what();
    }
    return [this, fault] { finish(fault); };
  });
}

void VariableTable::choose(const QModelIndex &row) {
  if (!row.isValid())
    return;
  const analysis::VariableSummary &line =
      lines_[row.siblingAtColumn(0).data(LineNumber).toULongLong()];
  hide(); // It would cover the step that it leads to.
  Q_EMIT chosen(line.function, line.variable, line.pass.empty() ? SIZE_MAX : line.step);
}

void VariableTable::keyPressEvent(QKeyEvent *event) {
  const QModelIndex current = table_->currentIndex();
  const QModelIndex row = current.isValid() ? current : table_->model()->index(0, 0);
  if (table_->hasFocus() || event->key() == Qt::Key_Escape) {
    QDialog::keyPressEvent(event);
  } else if (event->key() == Qt::Key_Down) {
    table_->setCurrentIndex(row);
    table_->setFocus();
  } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    choose(row);
  }
}

void VariableTable::finish(const QString &fault) {
  complete_ = true;
  status_->setText(
      !fault.isEmpty() ? fault
      : lines_.empty()
          ? "The module has no variables in its debug info. Compile with -g."
          : QString("%1 variables. Double-click one, or press Enter, to go to where it was lost.")
                .arg(lines_.size()));
}

void VariableTable::add(const QString &function,
                        const std::vector<analysis::VariableSummary> &lines) {
  for (const analysis::VariableSummary &line : lines) {
    QStandardItem *name = cell(qt(line.name));
    name->setData(static_cast<qulonglong>(lines_.size()), LineNumber);
    lines_.push_back(line);
    // Of two that lost the same share, the one with more scope counts as having lost more.
    model_.appendRow({name, cell(function), cell(qt(line.origin)),
                      cell(QString::number(std::lround(line.scope)), line.scope),
                      cell(qt(analysis::percent(line.covered)), line.covered),
                      cell(qt(analysis::percent(line.lost)), line.lost * (1 + line.scope * 1e-9)),
                      cell(qt(line.pass)), cell(qt(line.summary))});
  }
  status_->setText(QString("Reading… %1 variables so far").arg(lines_.size()));
}

} // namespace cglens::app
