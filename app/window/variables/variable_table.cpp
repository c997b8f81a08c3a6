#include "app/window/variables/variable_table.h"

#include "app/helpers/files.h"
#include "views/thing.h"

#include <QDeadlineTimer>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QVBoxLayout>
#include <malloc.h>

namespace cglens::app {

VariableTable::VariableTable(const std::shared_ptr<const trace::Reader> &trace,
                             const std::shared_ptr<const replay::Timeline> &open, QWidget *parent)
    : QDialog(parent), sorted_(model_.sorted()), table_(new QTreeView),
      status_(new views::PlainLabel("faint", "Reading…")) {
  setWindowTitle("All variables");
  resize(1180, 620);
  sorted_->setFilterKeyColumn(-1);
  sorted_->setFilterCaseSensitivity(Qt::CaseInsensitive);
  auto *filter = new QLineEdit;
  filter->setPlaceholderText("Filter by variable, function or pass");
  connect(filter, &QLineEdit::textChanged, sorted_, &QSortFilterProxyModel::setFilterFixedString);

  table_->setModel(sorted_);
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSortingEnabled(true);
  table_->sortByColumn(VariableModel::Lost, Qt::DescendingOrder);
  for (int column = 0; const int width : {130, 190, 190, 64, 78, 64, 150})
    table_->setColumnWidth(column++, width);
  connect(table_, &QTreeView::activated, this, &VariableTable::choose);

  auto *stack = new QVBoxLayout(this);
  stack->addWidget(filter);
  stack->addWidget(table_);
  stack->addWidget(status_);
  partial_ = !trace->outcome();
  worker_.runTask([this, trace, open = partial_ ? nullptr : open](const views::Worker::Task &task) {
    malloc_trim(
        0); // What the panes have freed lies in their threads' heaps, of no use to this one.
    // Each delivery has the table laid out again, so the rows of small functions are gathered.
    std::vector<VariableModel::Line> lines;
    QDeadlineTimer pause;
    const auto deliver = [&] {
      task.report([this, more = std::exchange(lines, {})]() mutable {
        model_.add(std::move(more));
        status_->setText(QString("Reading… %1 variables so far").arg(model_.lines().size()));
      });
      pause.setRemainingTime(200);
    };
    QString fault;
    try {
      for (const trace::FunctionEntry &function : trace->functions()) {
        if (function.storedBytes == 0 || task.stop().stop_requested())
          continue;
        const bool isOpen =
            open && open->function().id == function.id && &open->trace() == trace.get();
        const QString name = views::qt(function.info.demangled);
        for (analysis::VariableSummary &variable :
             isOpen ? analysis::summariseVariables(*open)
                    : analysis::summariseVariables(replay::Timeline(trace, function.id)))
          lines.push_back({std::move(variable), name});
        if (!lines.empty() && pause.hasExpired())
          deliver();
      }
    } catch (const trace::TraceError &error) {
      fault = error.what();
    }
    deliver();
    return [this, fault] { finish(fault); };
  });
}

void VariableTable::choose(const QModelIndex &row) {
  if (!row.isValid())
    return;
  const analysis::VariableSummary &line =
      model_.lines()[static_cast<std::size_t>(sorted_->mapToSource(row).row())].summary;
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
      : model_.lines().empty()
          ? "The module has no variables in its debug info. Compile with -g."
          : QString("%1 variables. Double-click one, or press Enter, to go to where it was lost.")
                .arg(model_.lines().size()));
}

} // namespace cglens::app
