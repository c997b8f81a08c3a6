#include "app/bisect/timed_run.h"

#include "app/helpers/files.h"
#include "app/helpers/helper_process.h"

#include <QCryptographicHash>
#include <QElapsedTimer>

#include <sys/resource.h>

namespace cglens::app {

RunResult runWithLimit(const QStringList &command, std::chrono::milliseconds limit,
                       const QString &folder) {
  HelperProcess process;
  process.setChildProcessModifier([helpers = process.childProcessModifier()] {
    helpers();
    setpgid(0, 0);
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
  });
  process.setWorkingDirectory(folder);
  process.setStandardInputFile(QProcess::nullDevice());
  QElapsedTimer clock;
  clock.start();
  process.start(command.front(), command.mid(1));
  if (!process.waitForStarted(-1))
    throw UserError("cannot start " + command.front() + ": " + process.errorString());
  const auto group = static_cast<pid_t>(process.processId());
  QCryptographicHash digest(QCryptographicHash::Sha256);
  QByteArray complaints;
  bool ended = false;
  while (!ended && !clock.hasExpired(limit.count())) {
    constexpr int GlanceMilliseconds = 20;
    constexpr qsizetype Kept = 4096;
    ended = process.waitForFinished(GlanceMilliseconds) || process.state() == QProcess::NotRunning;
    digest.addData(process.readAllStandardOutput());
    complaints = (complaints + process.readAllStandardError()).right(Kept);
  }
  kill(-group, SIGKILL);
  process.waitForFinished();
  return {!ended                                        ? RunResult::Ending::TimedOut
          : process.exitStatus() == QProcess::CrashExit ? RunResult::Ending::Signalled
                                                        : RunResult::Ending::Exited,
          process.exitCode(), digest.result(), QString::fromLocal8Bit(complaints).trimmed(),
          std::chrono::milliseconds(clock.elapsed())};
}

} // namespace cglens::app
