// Tells when a file that a recording was made from has changed.
#pragma once

#include "app/helpers/recorder_job.h"

#include <QDateTime>
#include <QTimer>

namespace cglens::app {

class FileWatcher : public QObject {
  Q_OBJECT

public:
  FileWatcher();

  /// The input, the recorder and any plugins, in place of what was watched before.
  void watch(const RecordOptions &options);
  void stop() { timer_.stop(); }

Q_SIGNALS:
  void changed(const QString &path);

private:
  QTimer timer_;
  std::map<QString, QDateTime> times_;
};

} // namespace cglens::app
