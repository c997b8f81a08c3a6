// The line in a pane's bar. It searches the canvas's text, or is the filter of a view that has one.
#pragma once

#include "views/canvas/canvas.h"

#include <QLineEdit>

namespace cglens::views {

class SearchLine : public QLineEdit {
  Q_OBJECT

public:
  explicit SearchLine(Canvas &canvas);

  /// With a hint it is a filter, and always on show. Either way it is emptied.
  void setFilterHint(const char *hint);
  QString filter() const { return filters_ ? text() : QString(); }
  bool isFinding() const { return !filters_ && !isHidden(); }
  void begin();
  void end();

Q_SIGNALS:
  void filterChanged();
  void begun();

protected:
  void keyPressEvent(QKeyEvent *event) override;

private:
  Canvas &canvas_;
  bool filters_ = false;
};

} // namespace cglens::views
