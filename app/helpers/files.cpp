#include "app/helpers/files.h"

#include <QCoreApplication>
#include <QSaveFile>

namespace cglens::app {

std::filesystem::path nativePath(const QString &path) {
  return QFile::encodeName(path).toStdString();
}

QString helperPath(const QString &name) {
  return QCoreApplication::applicationDirPath() + "/" + name;
}

void copyFile(const QString &from, const QString &to) {
  QFile source(from);
  if (!source.open(QIODevice::ReadOnly))
    throw UserError("cannot read " + from + ": " + source.errorString());
  QSaveFile copy(to);
  if (!copy.open(QIODevice::WriteOnly) || copy.write(source.readAll()) != source.size() ||
      !copy.commit())
    throw UserError("cannot write " + to + ": " + copy.errorString());
}

void writeFile(const QString &path, const QByteArray &contents) {
  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size() || !file.commit())
    throw UserError("cannot write " + path + ": " + file.errorString());
}

} // namespace cglens::app
