#include "app/helpers/unsaved_text.h"

#include "app/helpers/files.h"
#include "engine/input/run_line.h"
#include "engine/trace/language.h"

#include <QCryptographicHash>
#include <QTemporaryDir>

namespace cglens::app {

static QString pathFor(const QString &input) { return dataFolder("unsaved") + "/" + keyOf(input); }

QByteArray digestOf(const QByteArray &contents) {
  return QCryptographicHash::hash(contents, QCryptographicHash::Sha1).toHex();
}

std::optional<UnsavedText> unsavedTextOf(const QString &input) {
  if (isStream(input))
    return std::nullopt;
  QFile file(isPasted(input) ? input : pathFor(input));
  if (!file.open(QIODevice::ReadOnly))
    return std::nullopt;
  const QByteArray base = isPasted(input) ? QByteArray() : file.readLine().trimmed();
  return UnsavedText{file.readAll(), base};
}

void keepUnsavedText(const QString &input, const UnsavedText &unsaved) {
  if (isPasted(input))
    return writeFile(input, unsaved.text);
  QDir().mkpath(dataFolder("unsaved"));
  writeFile(pathFor(input), unsaved.base + '\n' + unsaved.text);
}

void dropUnsavedText(const QString &input) {
  QFile::remove(isPasted(input) ? input : pathFor(input));
  if (isPasted(input))
    QDir().rmdir(QFileInfo(input).path());
}

bool isPasted(const QString &path) {
  return QFileInfo(QFileInfo(path).path()).path() == dataFolder("pasted");
}

QString makePastedFolder() {
  QDir().mkpath(dataFolder("pasted"));
  QTemporaryDir folder(dataFolder("pasted") + "/XXXXXX");
  if (!folder.isValid())
    throw UserError("cannot write in " + dataFolder("pasted") + ": " + folder.errorString());
  folder.setAutoRemove(false);
  return folder.path();
}

RecordOptions withUnsavedText(RecordOptions options) {
  const std::optional<UnsavedText> unsaved = unsavedTextOf(options.input);
  options.text = unsaved ? std::optional(unsaved->text) : std::nullopt;
  options.typed = false;
  if (unsaved && isPasted(options.input) && options.flags.isEmpty() &&
      trace::usesClang(trace::languageByName(options.input.toStdString())) &&
      input::runLinesOf(unsaved->text.toStdString(), input::Tool::Clang).empty())
    options.flags << "-O2";
  return options;
}

} // namespace cglens::app
