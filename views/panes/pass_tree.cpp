#include "views/panes/pass_tree.h"

#include "views/text_size.h"
#include <QScopedValueRollback>
#include <QScrollBar>

namespace cglens::views {

PassTree::PassTree(Session &session) : Pane("Passes"), session_(session), tree_(new QTreeView) {
  tree_->setModel(&model_);
  tree_->setHeaderHidden(true);
  tree_->setUniformRowHeights(true);
  tree_->setIndentation(13);
  tree_->setFrameShape(QFrame::NoFrame);
  tree_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  tree_->setAccessibleName("Passes");
  body().addWidget(tree_);

  connect(tree_->selectionModel(), &QItemSelectionModel::currentChanged, this,
          [this](const QModelIndex &index) {
            if (const auto step = model_.stepAt(index); step && !following_)
              session_.goTo(*step);
          });
  connect(&session, &Session::functionChanged, this, [this] {
    opened_.clear();
    model_.setTimeline(session_.cursor() != nullptr ? session_.cursor()->sharedTimeline()
                                                    : nullptr);
  });
  connect(&session, &Session::preferencesChanged, this,
          [this] { model_.setTheme(session_.theme()); });
  connect(&session, &Session::moved, this, &PassTree::showStep);
  connect(&TextSize::instance(), &TextSize::changed, tree_, &QTreeView::doItemsLayout);
  connect(tree_->verticalScrollBar(), &QScrollBar::rangeChanged, this, [this] {
    if (std::exchange(shownHeight_, tree_->height()) != tree_->height())
      tree_->scrollTo(tree_->currentIndex());
  });
}

void PassTree::showStep() {
  if (session_.cursor() == nullptr)
    return;
  const QModelIndex current = model_.indexOf(session_.cursor()->index());
  if (current == tree_->currentIndex())
    return;
  const QScopedValueRollback<bool> guard(following_, true);
  QList<QPersistentModelIndex> path{current};
  for (QModelIndex above = current.parent(); above.isValid(); above = above.parent()) {
    path << above;
    if (!tree_->isExpanded(above))
      opened_ << above;
  }
  opened_.removeIf([&](const QPersistentModelIndex &index) {
    if (!path.contains(index))
      tree_->collapse(index);
    return !path.contains(index);
  });
  tree_->setCurrentIndex(current);
  tree_->scrollTo(current);
}

} // namespace cglens::views
