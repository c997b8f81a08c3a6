// A process that cannot outlive cglens, even when cglens is killed.
#pragma once

#include <QProcess>

#include <QThread>
#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace cglens::app {

/// It ends with the thread that starts it.
class HelperProcess : public QProcess {
public:
  explicit HelperProcess(QObject *parent = nullptr) : QProcess(parent) {
    setChildProcessModifier([owner = getpid()] {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != owner)
        _exit(EXIT_FAILURE);
    });
  }

  /// Kills and deletes it. Where there is an event loop, that reaps it, and nothing waits.
  void discard() {
    disconnect();
    setParent(nullptr);
    kill();
    if (state() != NotRunning && QThread::currentThread()->loopLevel() > 0) {
      connect(this, &QProcess::stateChanged, this, [this] {
        if (state() == NotRunning)
          deleteLater();
      });
    } else {
      waitForFinished();
      delete this;
    }
  }
};

} // namespace cglens::app
