#include "views/experiments/lab_controls.h"

#include "views/panes/pane.h"

#include <QHeaderView>
#include <QTimer>

namespace cglens::views {

QHBoxLayout *controlRow(std::initializer_list<QWidget *> widgets) {
  auto *row = new QHBoxLayout;
  for (QWidget *widget : widgets)
    row->addWidget(widget);
  return row;
}

void addSection(QVBoxLayout &stack, const QString &title) {
  stack.addSpacing(6);
  stack.addWidget(new PlainLabel("section", title));
}

QPushButton *labButton(const QString &text, const std::function<void()> &run) {
  auto *made = new QPushButton(text);
  made->setObjectName(text);
  made->setFocusPolicy(Qt::TabFocus);
  QObject::connect(made, &QPushButton::clicked, made, run);
  return made;
}

QTreeWidget *resultTable(const QStringList &heads, const std::function<void(std::size_t)> &choose) {
  auto *table = new QTreeWidget;
  table->setAccessibleName("Results");
  table->setHeaderLabels(heads);
  table->setRootIsDecorated(false);
  table->setFocusPolicy(Qt::TabFocus);
  table->setMinimumHeight(70);
  table->header()->setStretchLastSection(false);
  table->header()->setMinimumSectionSize(20);
  table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  // The choice fills the table anew, which must wait until the table is done with the event.
  QObject::connect(table, &QTreeWidget::itemSelectionChanged, table, [table, choose] {
    if (const QTreeWidgetItem *item = table->selectedItems().value(0))
      QTimer::singleShot(0, table, [choose, row = table->indexFromItem(item).row()] {
        choose(static_cast<std::size_t>(row));
      });
  });
  return table;
}

void fillResults(QTreeWidget &table, const QList<QStringList> &rows, std::size_t chosen) {
  const QSignalBlocker quiet(table);
  table.clear();
  for (std::size_t index = 0; const QStringList &cells : rows) {
    auto *item = new QTreeWidgetItem(&table, cells);
    if (index++ == chosen)
      table.setCurrentItem(item);
  }
}

} // namespace cglens::views
