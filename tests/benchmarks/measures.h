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
  double wall = 0;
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

/// In seconds, in one function of a saved trace.
struct Waits {
  double firstPicture = 0;
  double step = 0; ///< At the 99th percentile.
  double firstSearch = 0;
  double laterSearch = 0;
  double why = 0;
  double firstVariables = 0;
  double stall = 0;
  double megabytes = 0; ///< The peak of this process, so nothing large may have come before.
};
Waits timeWaits(const QString &trace, const QString &function);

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
/// From the end of the pause after an edit to the new assembly, against clang. In wall time.
Race raceEditing();

QString fiftyLines();
/// Each writes an IR file, and gives its path.
QString manyBlocks(int count);
QString longBlock(int statements);
/// The rounds of a hash, in one block.
QString hashRounds(int rounds);
QString wideSwitch(int cases);
QString tinyFunctions(int count);

} // namespace cglens::test
