#include "views/export/output.h"

#include "views/export/write_all.h"

#include <QFileInfo>
#include <QSaveFile>

namespace cglens::views {

bool Output::isStream(const QString &path) {
  const QFileInfo info(path);
  return path == "-" || (info.exists() && !info.isFile() && !info.isDir());
}

Output::Output(QString path) : path_(std::move(path)) {
  bool opened = false;
  if (path_ == "-") {
    auto standard = std::make_unique<QFile>();
    opened = standard->open(stdout, QIODevice::WriteOnly);
    file_ = std::move(standard);
  } else {
    if (isStream(path_))
      file_ = std::make_unique<QFile>(path_);
    else
      file_ = std::make_unique<QSaveFile>(path_);
    opened = file_->open(QIODevice::WriteOnly);
  }
  require(opened ? QString() : file_->errorString());
}

void Output::require(const QString &fault) const {
  if (!fault.isEmpty())
    throw OutputError(
        ("cannot write " + (path_ == "-" ? "to standard output" : path_) + ": " + fault)
            .toStdString());
}

void Output::write(QByteArrayView bytes) { require(writeAll(*file_, bytes)); }

void Output::commit() {
  if (auto *saved = qobject_cast<QSaveFile *>(file_.get()))
    require(saved->commit() ? QString() : saved->errorString());
  else
    file_->close();
}

} // namespace cglens::views
