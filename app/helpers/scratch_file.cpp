#include "app/helpers/scratch_file.h"

#include "app/helpers/files.h"
#include "engine/input/source_file.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>

#include "views/export/write_all.h"
#include <map>
#include <mutex>

namespace cglens::app {

constexpr qint64 Piece = qint64{1} << 20U;

// Qt gives the file a name only when it is asked for one.
ScratchFile::ScratchFile() {
  if (!file_.open())
    throw UserError("cannot make a temporary file in " + QDir::tempPath() + ": " +
                    file_.errorString());
}

QString ScratchFile::path() const {
  return QString("/proc/%1/fd/%2").arg(QCoreApplication::applicationPid()).arg(file_.handle());
}

void ScratchFile::append(const QByteArray &bytes) {
  if (const QString fault = views::writeAll(file_, bytes); !fault.isEmpty())
    throw UserError("cannot write in " + QDir::tempPath() + ": " + fault);
}

void ScratchFile::appendFile(const QString &path) {
  QFile source(path);
  if (!source.open(QIODevice::ReadOnly))
    throw UserError("cannot read " + path + ": " + source.errorString());
  for (QByteArray piece; !(piece = source.read(Piece)).isEmpty();)
    append(piece);
}

bool isStream(const QString &input) {
  const QFileInfo info(input);
  return input == input::StandardInput || (info.exists() && !info.isFile() && !info.isDir());
}

QString rereadable(const QString &input) {
  static std::mutex mutex;
  static std::map<QString, std::unique_ptr<ScratchFile>> copies;
  const std::scoped_lock lock(mutex);
  if (const auto known = copies.find(input); known != copies.end())
    return known->second->path();
  if (!isStream(input))
    return input;

  const bool standard = input == input::StandardInput;
  const QString name = standard ? "standard input" : input;
  QFile source(input);
  if (!(standard ? source.open(stdin, QIODevice::ReadOnly) : source.open(QIODevice::ReadOnly)))
    throw UserError("cannot read " + name + ": " + source.errorString());
  auto copy = std::make_unique<ScratchFile>();
  std::size_t size = 0;
  for (QByteArray piece; !(piece = source.read(Piece)).isEmpty(); copy->append(piece)) {
    size += static_cast<std::size_t>(piece.size());
    if (size > input::LargestInput)
      throw UserError(
          name + QString(" is larger than the limit of %1 MiB").arg(input::LargestInput >> 20U));
  }
  return (copies[input] = std::move(copy))->path();
}

} // namespace cglens::app
