#include "app/window/help/action_palette.h"

#include "views/text_size.h"

#include <QHeaderView>

namespace cglens::app {

ActionPalette::ActionPalette(QList<QAction *> actions, QWidget *parent)
    : QDialog(parent), actions_(std::move(actions)), list_(new QTreeWidget) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle("Find an action");
  resize(views::TextSize::scaled(520), views::TextSize::scaled(380));
  actions_.removeIf(
      [](const QAction *action) { return !action->isEnabled() || !action->isVisible(); });

  auto *line = new QLineEdit;
  line->setPlaceholderText("Type a few words of an action's name");
  list_->setColumnCount(2);
  list_->setHeaderHidden(true);
  list_->setRootIsDecorated(false);
  list_->setFocusPolicy(Qt::NoFocus);
  list_->header()->setStretchLastSection(false);
  list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  auto *stack = new QVBoxLayout(this);
  stack->addWidget(line);
  stack->addWidget(list_);

  connect(line, &QLineEdit::textChanged, this, &ActionPalette::list);
  connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
  // Once the palette has gone, so that the action finds the keys where they were.
  connect(this, &QDialog::accepted, this, [this, parent] {
    parent->activateWindow();
    if (const QTreeWidgetItem *item = list_->currentItem())
      QTimer::singleShot(0, actions_[item->data(0, Qt::UserRole).toInt()], &QAction::trigger);
  });
  list({});
}

void ActionPalette::list(const QString &words) {
  list_->clear();
  for (const bool begins : {true, false})
    for (int index = 0; index < actions_.size(); ++index) {
      const QString name = actions_[index]->text().remove('&');
      if (name.startsWith(words.trimmed(), Qt::CaseInsensitive) != begins ||
          !std::ranges::all_of(words.split(' '), [&](const QString &word) {
            return name.contains(word, Qt::CaseInsensitive);
          }))
        continue;
      auto *item = new QTreeWidgetItem(
          list_, {name, actions_[index]->shortcut().toString(QKeySequence::NativeText) + "  "});
      item->setData(0, Qt::UserRole, index);
      item->setForeground(1, palette().placeholderText());
      item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
  list_->setCurrentItem(list_->topLevelItem(0));
}

void ActionPalette::keyPressEvent(QKeyEvent *event) {
  const int key = event->key();
  const int row = list_->currentIndex().row() + (key == Qt::Key_Down ? 1 : -1);
  if (key == Qt::Key_Return || key == Qt::Key_Enter)
    accept();
  else if (key != Qt::Key_Down && key != Qt::Key_Up)
    QDialog::keyPressEvent(event);
  else if (QTreeWidgetItem *item = list_->topLevelItem(row))
    list_->setCurrentItem(item);
}

} // namespace cglens::app
