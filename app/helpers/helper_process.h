// A process that cannot outlive cglens, even when cglens is killed.
#pragma once

#include <QProcess>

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
};

} // namespace cglens::app
