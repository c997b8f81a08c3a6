#include "app/helpers/file_names.h"

#include <QFile>

namespace cglens::app {

constexpr char16_t ByteSurrogates = 0xDC00;

QString nameFromBytes(const char *bytes) {
  if (QByteArrayView(bytes).isValidUtf8())
    return QFile::decodeName(bytes);
  QString name = QString::fromLatin1(bytes);
  for (QChar &letter : name)
    letter.unicode() += letter.unicode() >= 0x80 ? ByteSurrogates : 0;
  return name;
}

bool isUnicode(const QString &name) { return name.isValidUtf16(); }

std::filesystem::path nativePath(const QString &path) {
  if (isUnicode(path))
    return QFile::encodeName(path).toStdString();
  std::string bytes;
  for (const QChar letter : path)
    if (letter.isLowSurrogate())
      bytes += static_cast<char>(letter.cell());
    else
      bytes += QString(letter).toStdString();
  return bytes;
}

} // namespace cglens::app
