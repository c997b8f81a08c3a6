// A scene's legend, along the foot of its pane.
#pragma once

#include "views/canvas/legend.h"
#include "views/session.h"

#include <QWidget>

namespace cglens::views {

class LegendStrip : public QWidget {
public:
  explicit LegendStrip(const Session &session) : session_(session) {}

  /// An empty one takes no room.
  void setLegend(Legend legend);

protected:
  void resizeEvent(QResizeEvent *event) override;
  void paintEvent(QPaintEvent *event) override;
  bool event(QEvent *event) override;

private:
  /// Before it is scaled to the size of text.
  QRectF area() const;

  const Session &session_;
  Legend legend_;
};

} // namespace cglens::views
