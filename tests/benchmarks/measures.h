// What the benchmark measures, each beside its baseline.
#pragma once

#include <QStringList>

#include <functional>
#include <vector>

namespace cglens::test {

struct Cost {
  double cpu = 0; ///< Seconds, user and system, with those of its children.
  double megabytes = 0;
  bool stopped = false; ///< At the limit.
};

/// Runs a command, with its output discarded, for at most `limit` seconds of CPU time.
Cost costOf(const QStringList &command, unsigned limit = 600);
/// The commands take turns. Each cost is the median of its rounds.
std::vector<Cost> costsOf(const std::vector<QStringList> &commands, int rounds);
double quantile(std::vector<double> values, double share);
double secondsFor(const std::function<void()> &work);
QString scratch(const QString &name);
QStringList llc(const QString &path);
QStringList recording(const QString &path, const QString &trace, const QStringList &options = {});

/// In seconds.
struct WindowTimes {
  double firstPicture = 0; ///< Of the function that a trace opens on.
  double firstPictureOfLargest = 0;
  double seek = 0; ///< At the 99th percentile.
  double stall = 0;
};
WindowTimes timeWindow(const QString &source, const QString &trace, const QString &largest);

struct Race {
  double ours = 0;
  double baseline = 0;
  bool stopped = false; ///< The baseline was.
};
/// From asking for the step to its picture, against dot on the whole graph.
Race raceLayout(const QString &source, const char *step, const char *view);
/// A frame while the whole CFG is in view, against a QGraphicsView of the same boxes, text and
/// edges.
Race racePanning(const QString &source);

/// Each writes an IR file, and gives its path.
QString manyFunctions(int count);
QString manyBlocks(int count);
QString longBlock(int statements);

} // namespace cglens::test
