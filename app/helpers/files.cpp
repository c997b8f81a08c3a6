#include "app/helpers/files.h"

#include "views/export/write_all.h"
#include <QCoreApplication>
#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace cglens::app {

std::filesystem::path nativePath(const QString &path) {
  return QFile::encodeName(path).toStdString();
}

bool isSameFile(const QString &one, const QString &other) {
  std::error_code missing;
  return std::filesystem::equivalent(nativePath(one), nativePath(other), missing);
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

/// Puts the pieces, up to an empty one, in the place of whatever is at `path`, or changes nothing.
static void replaceFile(const QString &path, const std::function<QByteArray()> &nextPiece) {
  QSaveFile file(path);
  QString fault = file.open(QIODevice::WriteOnly) ? QString() : file.errorString();
  for (QByteArray piece; fault.isEmpty() && !(piece = nextPiece()).isEmpty();)
    fault = views::writeAll(file, piece);
  if (!fault.isEmpty() || !file.commit())
    throw UserError("cannot write " + path + ": " + (fault.isEmpty() ? file.errorString() : fault));
}

void copyFile(const QString &from, const QString &to) {
  constexpr qint64 Piece = qint64{1} << 22U;
  QFile source(from);
  if (!source.open(QIODevice::ReadOnly))
    throw UserError("cannot read " + from + ": " + source.errorString());
  replaceFile(to, [&] {
    QByteArray piece = source.read(Piece);
    if (piece.isEmpty() && !source.atEnd())
      throw UserError("cannot read " + from + ": " + source.errorString());
    return piece;
  });
}

void writeFile(const QString &path, QByteArray contents) {
  replaceFile(path, [&] { return std::exchange(contents, {}); });
}

} // namespace cglens::app
