#include "app/window/emission/function_dialog.h"

#include "engine/analysis/narration/wording.h"

#include <QScreen>

namespace cglens::app {

FunctionDialog::FunctionDialog(const views::Session &session, QWidget *parent)
    : QDialog(parent), session_(session), table_(new FunctionTable),
      status_(new views::PlainLabel("faint")), compare_(new QPushButton("Compare the two")) {
  setWindowTitle("All functions");
  resize(QSize(1020, 620).boundedTo(screen()->availableSize() * 0.9));
  auto *filter = new QLineEdit;
  filter->setPlaceholderText("Filter by name");
  table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  status_->setWordWrap(true);
  compare_->setAutoDefault(false);
  compare_->setEnabled(false);
  auto *foot = new QHBoxLayout;
  foot->addWidget(status_, 1);
  foot->addWidget(compare_);
  auto *stack = new QVBoxLayout(this);
  stack->addWidget(filter);
  stack->addWidget(table_);
  stack->addLayout(foot);

  connect(filter, &QLineEdit::textChanged, table_, &FunctionTable::setFilter);
  connect(table_, &QTreeView::activated, this, &FunctionDialog::choose);
  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [this] { compare_->setEnabled(table_->selectionModel()->selectedRows().size() == 2); });
  connect(compare_, &QPushButton::clicked, this, [this] {
    if (const QModelIndexList rows = table_->selectionModel()->selectedRows(); rows.size() == 2) {
      Q_EMIT pairChosen(table_->at(rows[0]).either(), table_->at(rows[1]).either());
      close();
    }
  });
  connect(&session, &views::Session::traceChanged, this, &FunctionDialog::refresh);
  refresh();
}

void FunctionDialog::refresh() {
  const trace::Reader &trace = *session_.trace();
  std::vector<analysis::FunctionStats> stats = analysis::statsOf(trace);
  if (!trace.outcome())
    std::erase_if(stats, [&](const analysis::FunctionStats &one) {
      return !trace.functions()[one.function.index()].finished;
    });
  table_->setStats(stats, session_.theme());
  compare_->setEnabled(false);
  status_->setText(
      views::qt(analysis::counted(stats.size(), "function") +
                ". Double-click one to open it, or choose two with Ctrl to compare them. " +
                analysis::whyUnknown(trace)));
}

void FunctionDialog::choose(const QModelIndex &row) {
  if (!row.isValid())
    return;
  const trace::FunctionId function = table_->at(row).either().function;
  close(); // It would cover the function.
  Q_EMIT chosen(function);
}

void FunctionDialog::keyPressEvent(QKeyEvent *event) {
  const QModelIndex first = table_->model()->index(0, 0);
  if (table_->hasFocus() || event->key() == Qt::Key_Escape) {
    QDialog::keyPressEvent(event);
  } else if (event->key() == Qt::Key_Down) {
    table_->setCurrentIndex(first);
    table_->setFocus();
  } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    choose(first);
  }
}

} // namespace cglens::app
