#include "app/helpers/files.h"

#include "app/helpers/scratch_file.h"
#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

namespace cglens::app {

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

void copyFile(const QString &from, views::Output &to) {
  constexpr qint64 Piece = qint64{1} << 22U;
  QFile source(from);
  if (source.open(QIODevice::ReadOnly))
    for (QByteArray piece; !(piece = source.read(Piece)).isEmpty();)
      to.write(piece);
  if (!source.isOpen() || !source.atEnd())
    throw UserError("cannot read " + from + ": " + source.errorString());
  to.commit();
}

void copyFile(const QString &from, const QString &to) try {
  views::Output output(to);
  copyFile(from, output);
} catch (const views::OutputError &error) {
  throw UserError(error.what());
}

void writeFile(const QString &path, QByteArrayView contents) try {
  views::Output output(path);
  output.write(contents);
  output.commit();
} catch (const views::OutputError &error) {
  throw UserError(error.what());
}

QString dataFolder(const QString &name) {
  return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/cglens/" + name;
}

QByteArray keyOf(const QString &input) {
  QCryptographicHash hash(QCryptographicHash::Sha1);
  std::error_code ignored;
  if (QFile copy(rereadable(input)); copy.fileName() != input && copy.open(QIODevice::ReadOnly))
    hash.addData(&copy);
  else
    hash.addData(QFile::decodeName(std::filesystem::weakly_canonical(
                                       nativePath(QFileInfo(input).absoluteFilePath()), ignored)
                                       .c_str())
                     .toUtf8());
  return hash.result().toHex();
}

} // namespace cglens::app
