// The cost of a command.
#include "tests/benchmarks/measures.h"

#include "app/helpers/files.h"

#include <QElapsedTimer>
#include <QTemporaryDir>
#include <sys/resource.h>
#include <sys/wait.h>

#include <fcntl.h>
#include <unistd.h>

namespace cglens::test {

Cost costOf(const QStringList &command, unsigned limit) {
  QByteArrayList words;
  // A child starts out with this process's peak of memory, and a grandchild does not.
  for (const QString &word : QStringList{"time", "-q", "-f", "%M", "-o", scratch("peak")} + command)
    words << word.toLocal8Bit();
  std::vector<char *> arguments;
  for (QByteArray &word : words)
    arguments.push_back(word.data());
  arguments.push_back(nullptr);
  QElapsedTimer timer;
  timer.start();
  const pid_t child = fork();
  if (child == 0) {
    const rlimit most{limit, limit};
    setrlimit(RLIMIT_CPU, &most);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    execvp(arguments[0], arguments.data());
    _exit(127);
  }
  int status = 0;
  rusage used{};
  wait4(child, &status, 0, &used);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  QFile peak(scratch("peak"));
  const Cost cost{seconds(used.ru_utime) + seconds(used.ru_stime),
                  peak.open(QIODevice::ReadOnly) ? peak.readAll().trimmed().toDouble() / 1024 : 0,
                  WEXITSTATUS(status) > 128, static_cast<double>(timer.nsecsElapsed()) / 1e9};
  if (cost.stopped ? cost.cpu < limit - 1 : WEXITSTATUS(status) > 1)
    throw app::UserError("failed: " + command.join(' '));
  return cost;
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size())));
}

std::vector<Cost> costsOf(const std::vector<QStringList> &commands, int rounds) {
  std::vector<std::vector<Cost>> all(commands.size());
  for (int round = 0; round < rounds; ++round)
    for (std::size_t index = 0; index < commands.size(); ++index)
      all[index].push_back(costOf(commands[index]));
  std::vector<Cost> medians;
  for (std::vector<Cost> &costs : all) {
    std::ranges::sort(costs, {}, &Cost::cpu);
    medians.push_back(costs[costs.size() / 2]);
  }
  return medians;
}

double secondsFor(const std::function<void()> &work) {
  QElapsedTimer timer;
  timer.start();
  work();
  return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

QString scratch(const QString &name) {
  static const QTemporaryDir Folder;
  return Folder.filePath(name);
}

QStringList llc(const QString &path) { return {"llc-22", "-O2", path, "-o", scratch("llc.s")}; }

QStringList recording(const QString &path, const QString &trace, const QStringList &options) {
  return QStringList{app::helperPath("cglens"), "record", path, "-o", trace, "--emit",
                     scratch("cglens.s")} +
         options + QStringList{"--", "-O2"};
}

} // namespace cglens::test
