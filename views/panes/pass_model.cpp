#include "views/panes/pass_model.h"

#include "targets/explain.h"
#include "views/thing.h"

#include "views/terms.h"
#include "views/text_size.h"
#include <QPainter>
#include <QPixmap>
#include <QTextDocument>

namespace cglens::views {
namespace {

QPixmap dot(const QColor &colour, bool filled) {
  constexpr int Density = 2;
  QPixmap pixmap(12 * Density, 12 * Density);
  pixmap.setDevicePixelRatio(Density);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colour, 1.2));
  painter.setBrush(filled ? QBrush(colour) : QBrush());
  painter.drawEllipse(QPointF(6, 6), 3, 3);
  return pixmap;
}

QString titleAt(const replay::Cursor &cursor) {
  return qt(targets::explain(cursor).title) + (cursor.step().inferred() ? " · inferred" : "");
}

} // namespace

void PassModel::adopt(std::size_t parent, std::size_t child) {
  nodes_[child].parent = static_cast<std::uint32_t>(parent);
  nodes_[child].row = static_cast<int>(nodes_[parent].children.size());
  nodes_[parent].children.push_back(child);
}

void PassModel::setTimeline(const std::shared_ptr<const replay::Timeline> &timeline) {
  beginResetModel();
  timeline_ = timeline;
  naming_.stop();
  namer_.cancel();
  unnamed_.clear();
  root_ = timeline ? timeline->size() : 0;
  constexpr std::size_t UsualFolds = 256;
  titles_.clear();
  nodes_.clear();
  nodes_.reserve(root_ + UsualFolds);
  nodes_.resize(root_ + 1);
  std::optional<std::size_t> fold;
  for (replay::StepIndex step = 0; step < root_; ++step) {
    // The window opens on the last step, which would unfold all the idle ones before it.
    if (!timeline->isIdle(step) || (*timeline)[step].depth > 0 || step == timeline->last()) {
      fold.reset();
    } else if (!fold && step + 1 < timeline->last() && timeline->isIdle(step + 1) &&
               (*timeline)[step + 1].depth == 0) {
      fold = nodes_.size();
      nodes_.emplace_back();
      adopt(root_, *fold);
    }
    adopt(fold.value_or(timeline->parent(step).value_or(root_)), step);
  }
  endResetModel();
}

std::size_t PassModel::nodeAt(const QModelIndex &index) const {
  return index.isValid() ? index.internalId() : root_;
}

QModelIndex PassModel::indexOf(replay::StepIndex step) const {
  return createIndex(nodes_[step].row, 0, step);
}

std::optional<replay::StepIndex> PassModel::stepAt(const QModelIndex &index) const {
  return nodeAt(index) < root_ ? std::optional(nodeAt(index)) : std::nullopt;
}

QModelIndex PassModel::index(int row, int column, const QModelIndex &parent) const {
  return hasIndex(row, column, parent)
             ? createIndex(row, column,
                           nodes_[nodeAt(parent)].children[static_cast<std::size_t>(row)])
             : QModelIndex();
}

QModelIndex PassModel::parent(const QModelIndex &child) const {
  const std::size_t parent = nodes_[nodeAt(child)].parent;
  return !child.isValid() || parent == root_ ? QModelIndex()
                                             : createIndex(nodes_[parent].row, 0, parent);
}

int PassModel::rowCount(const QModelIndex &parent) const {
  return static_cast<int>(nodes_[nodeAt(parent)].children.size());
}

QString PassModel::titleOf(replay::StepIndex step) const {
  QString &title = titles_[step];
  if (!title.isEmpty())
    return title;
  const replay::Timeline &timeline = *timeline_;
  if (const auto *pass = timeline[step].as<trace::event::Pass>(); pass != nullptr && !pass->loop)
    return title = qt(timeline.pass(step).spelling());
  constexpr std::size_t Small = 1500;
  if (timeline.size() < Small)
    return title = titleAt(replay::Cursor(timeline_, step));
  // Rows that are asked for together are named together.
  if (unnamed_.insert(step).second && !naming_.isActive())
    naming_.start();
  return qt(timeline[step].kind());
}

PassModel::PassModel() {
  naming_.setSingleShot(true);
  connect(&naming_, &QTimer::timeout, this, &PassModel::nameRows);
}

void PassModel::nameRows() {
  constexpr std::size_t MostRows = 200; // Any more have been scrolled past.
  if (unnamed_.size() > MostRows) {
    unnamed_.clear();
    return Q_EMIT dataChanged(index(0, 0, {}), index(rowCount({}) - 1, 0, {}));
  }
  namer_.run([this, timeline = timeline_, steps = unnamed_] {
    std::map<replay::StepIndex, QString> titles;
    replay::Cursor cursor(timeline);
    for (const replay::StepIndex step : steps) {
      cursor.moveTo(step);
      titles[step] = titleAt(cursor);
    }
    return [this, titles] {
      for (const auto &[step, title] : titles) {
        titles_[step] = title;
        unnamed_.erase(step);
        Q_EMIT dataChanged(indexOf(step), indexOf(step));
      }
    };
  });
}

QVariant PassModel::data(const QModelIndex &index, int role) const {
  if (!index.isValid())
    return {};
  const auto step = stepAt(index);
  const replay::Timeline &timeline = *timeline_;
  const bool idle = !step || timeline.isIdle(*step);
  switch (role) {
  case Qt::DisplayRole:
    return step ? titleOf(*step) : QString("%1 idle passes").arg(rowCount(index));
  case Qt::ToolTipRole:
    if (!step)
      return "These passes left the function as it was.";
    return Qt::convertFromPlainText(
        timeline[*step].depth == 0 && timeline[*step].pass
            ? (qt(timeline.pass(*step).title) + "\n" + explainPass(qt(timeline.pass(*step).name)))
                  .trimmed()
            : titleOf(*step),
        Qt::WhiteSpaceNormal);
  case Qt::ForegroundRole:
    return idle ? theme_->dim : theme_->text;
  case Qt::FontRole:
    return font::prose(TextSize::scaled(12), !idle && timeline[*step].depth == 0);
  case Qt::DecorationRole:
    return dot(idle ? theme_->border : theme_->of(timeline[*step]), !idle);
  default:
    return {};
  }
}

} // namespace cglens::views
