// A function's steps as a tree: passes at the top, with each run of idle ones folded into a row.
#pragma once

#include "engine/replay/cursor.h"
#include "views/canvas/theme.h"
#include "views/worker.h"

#include <QAbstractItemModel>
#include <QTimer>
#include <set>

namespace cglens::views {

class PassModel : public QAbstractItemModel {
public:
  PassModel();

  void setTimeline(const std::shared_ptr<const replay::Timeline> &timeline);
  void setTheme(const Theme &theme) { theme_ = &theme; }

  QModelIndex indexOf(replay::StepIndex step) const;
  /// Absent for a row of idle passes.
  std::optional<replay::StepIndex> stepAt(const QModelIndex &index) const;

  QModelIndex index(int row, int column, const QModelIndex &parent) const override;
  QModelIndex parent(const QModelIndex &child) const override;
  int rowCount(const QModelIndex &parent) const override;
  int columnCount(const QModelIndex &) const override { return 1; }
  QVariant data(const QModelIndex &index, int role) const override;

private:
  /// Node n is step n. After the steps come the root, then the folds.
  struct Node {
    std::uint32_t parent = 0;
    int row = 0;
    std::vector<std::size_t> children;
  };

  void adopt(std::size_t parent, std::size_t child);
  std::size_t nodeAt(const QModelIndex &index) const;
  /// In a large function, its kind stands in until it has been named on another thread.
  QString titleOf(replay::StepIndex step) const;
  void nameRows();

  std::vector<Node> nodes_{1};
  std::size_t root_ = 0;
  std::shared_ptr<const replay::Timeline> timeline_;
  mutable std::set<replay::StepIndex> unnamed_;
  mutable QTimer naming_;
  mutable std::unordered_map<replay::StepIndex, QString> titles_; ///< Of those that were shown.
  Worker namer_;
  const Theme *theme_ = &Theme::light();
};

} // namespace cglens::views
