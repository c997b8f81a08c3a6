// Runs a program that may never end, print without end, or start others.
#pragma once

#include <QStringList>

#include <chrono>

namespace cglens::app {

struct RunResult {
  enum class Ending : std::uint8_t { Exited, Signalled, TimedOut };
  Ending ending = Ending::Exited;
  int status = 0;     ///< Or the signal.
  QByteArray digest;  ///< Of all its standard output.
  QString complaints; ///< The end of its standard error.
  std::chrono::milliseconds took{};
};

/// `command` is the program and its arguments; no shell reads them. It has no input. When it ends,
/// so does whatever it has started. Throws UserError if it cannot be started.
RunResult runWithLimit(const QStringList &command, std::chrono::milliseconds limit,
                       const QString &folder = {});

} // namespace cglens::app
