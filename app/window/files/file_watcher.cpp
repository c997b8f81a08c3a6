#include "app/window/files/file_watcher.h"

#include <QFileInfo>

namespace cglens::app {

FileWatcher::FileWatcher() {
  // By name and time, as editors and linkers replace a file rather than write to it.
  timer_.setInterval(500);
  connect(&timer_, &QTimer::timeout, this, [this] {
    for (auto &[path, time] : times_)
      if (const QDateTime now = QFileInfo(path).lastModified();
          now.isValid() && std::exchange(time, now) != now)
        Q_EMIT changed(path);
  });
}

void FileWatcher::watch(const RecordOptions &options) {
  const QStringList &flags = options.flags;
  QStringList paths{options.input, recorderPath(options.recorder)};
  for (qsizetype at = 0; at < flags.size(); ++at)
    if (const QString name = flags[at].section('=', 0, 0);
        name == "-load" || name == "--load" || name == "-fplugin")
      paths << (flags[at].contains('=') ? flags[at].section('=', 1) : flags.value(at + 1));
  times_.clear();
  for (const QString &path : paths)
    times_[path] = QFileInfo(path).lastModified();
  timer_.start();
}

} // namespace cglens::app
