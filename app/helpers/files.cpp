#include "app/helpers/files.h"

#include <QCoreApplication>
#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace cglens::app {

std::filesystem::path nativePath(const QString &path) {
  return QFile::encodeName(path).toStdString();
}

QString helperPath(const QString &name) {
  return QCoreApplication::applicationDirPath() + "/" + name;
}

static QString unpackedFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
         "/cglens/examples";
}

QString unpack(const QString &resource) {
  const QString path = unpackedFolder() + "/" + QFileInfo(resource).fileName();
  QFile original(resource);
  QFile copy(path);
  // Writing it again would look like an edit to another window.
  if (!original.open(QIODevice::ReadOnly) || !copy.open(QIODevice::ReadOnly) ||
      copy.readAll() != original.readAll()) {
    QDir().mkpath(unpackedFolder());
    copyFile(resource, path);
  }
  return path;
}

bool isUnpacked(const QString &path) { return QFileInfo(path).path() == unpackedFolder(); }

void copyFile(const QString &from, const QString &to) {
  QFile source(from);
  if (!source.open(QIODevice::ReadOnly))
    throw UserError("cannot read " + from + ": " + source.errorString());
  constexpr qint64 Piece = qint64{1} << 22U;
  QSaveFile copy(to);
  bool good = copy.open(QIODevice::WriteOnly);
  while (good && !source.atEnd()) {
    const QByteArray piece = source.read(Piece);
    good = !piece.isEmpty() && copy.write(piece) == piece.size();
  }
  if (!good || !copy.flush() || !copy.commit())
    throw UserError("cannot write " + to + ": " + copy.errorString());
}

void writeFile(const QString &path, const QByteArray &contents) {
  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size() ||
      !file.flush() || !file.commit())
    throw UserError("cannot write " + path + ": " + file.errorString());
}

} // namespace cglens::app
