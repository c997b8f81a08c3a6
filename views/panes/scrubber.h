// The whole run as a strip, marked by kind of step, breakpoints, bookmarks and findings.
// Click or drag to go anywhere.
//
// A pass is as wide as the square root of its steps, so that one busy pass does not hide the rest.
#pragma once

#include "views/debugger.h"
#include "views/session.h"

#include <QWidget>

namespace cglens::views {

class Scrubber : public QWidget {
  Q_OBJECT

public:
  Scrubber(Session &session, const Debugger &debugger);

  double positionOf(replay::StepIndex step) const;

protected:
  void paintEvent(QPaintEvent *event) override;
  void mousePressEvent(QMouseEvent *event) override;
  void mouseMoveEvent(QMouseEvent *event) override;
  bool event(QEvent *event) override;

private:
  void measure();
  QRectF track() const;
  double edge(std::size_t index) const;
  replay::StepIndex stepAt(double x) const;
  void paintMarks(QPainter &painter) const;
  void paintTrack();

  Session &session_;
  const Debugger &debugger_;
  std::vector<double> edges_; ///< Where each step begins, from 0 to 1, and then 1.
  QPixmap background_;
};

} // namespace cglens::views
