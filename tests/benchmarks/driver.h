// The real window, timed.
#pragma once

#include "app/window/main_window.h"

namespace cglens::test {

/// Keeps the longest time for which the window's thread did not come back to its events.
class Driver {
public:
  Driver();

  /// Gives the seconds until all that the action began is done and drawn.
  double act(const QString &name, const std::function<void()> &action);
  /// The same, until `done`.
  double act(const QString &name, const std::function<void()> &action,
             const std::function<bool()> &done);
  /// Until both panes have their first picture.
  double open(const QString &trace, const QStringList &functions);
  double search(const QString &text);
  /// Each round is a seek, a change of view and a step, at random. Gives the time of each.
  std::vector<double> wander(int rounds);

  app::MainWindow window;
  double stall = 0;
};

/// Of this process, so far.
double megabytesAtPeak();

} // namespace cglens::test
