// A snapshot laid out for any format: its caption, its picture and its legend.
#pragma once

#include "views/export/snapshot.h"

namespace cglens::views {

class Page {
public:
  /// `snapshot` must outlive this.
  explicit Page(const Snapshot &snapshot);

  QSize size() const;
  /// `detail` is the scale at which it will be seen.
  void paint(QPainter &painter, double detail) const;

private:
  struct Caption {
    QString text;
    QFont face;
    QColor colour;
  };

  double legendTop() const { return top_ + bounds_.height() + 10; }

  const Snapshot &snapshot_;
  QRectF bounds_;
  double width_;
  std::vector<Caption> captions_;
  double top_ = 0;
};

} // namespace cglens::views
