// A snapshot laid out for any format: its caption, its picture and its legend.
#pragma once

#include "views/export/snapshot.h"

namespace cglens::views {

class Page {
public:
  /// `snapshot` must outlive this.
  explicit Page(const Snapshot &snapshot);

  QSize size() const;
  /// Makes it that size, which is no less than its own, by the panels.
  void growTo(QSize size);
  /// `detail` is the scale at which it will be seen.
  void paint(QPainter &painter, double detail) const;

private:
  struct Caption {
    QString text;
    QFont face;
    QColor colour;
  };

  struct Panel {
    const Snapshot *snapshot;
    QRectF area; ///< Of the picture.
    NoteLayer notes;
    QRectF bounds; ///< With the notes.
    QString label;
  };

  void addPanel(const Snapshot &snapshot, const QString &label);
  void addCaptions();
  void cutLegendDown();
  void paintPanel(const PaintContext &page, const Panel &panel, const QRectF &place) const;
  double legendTop() const { return top_ + height_ + (legend_.empty() ? 0 : 10); }

  const Snapshot &snapshot_;
  Theme theme_;
  Legend legend_;
  double margin_;
  std::vector<Panel> panels_;
  double width_ = 0;
  double height_ = 0; ///< Of the tallest panel.
  std::vector<Caption> captions_;
  double top_ = 0;
};

} // namespace cglens::views
