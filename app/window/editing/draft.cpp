#include "app/window/editing/draft.h"

#include "app/helpers/files.h"
#include "app/helpers/found_inputs.h"

#include <QStringDecoder>

namespace cglens::app {
namespace {

using trace::Language;

constexpr QByteArrayView ByteOrderMark("\xEF\xBB\xBF");
constexpr qint64 Largest = qint64{8} << 20U;

QByteArray contentsOf(const QString &path) {
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly))
    throw UserError("cannot read " + path + ": " + file.errorString());
  if (file.size() > Largest)
    throw UserError(path + " is larger than the editor's limit of 8 MiB");
  return file.readAll();
}

} // namespace

Language guessLanguage(const QString &text) {
  const auto has = [&](const char *pattern) {
    return text.contains(QRegularExpression(pattern, QRegularExpression::MultilineOption));
  };
  if (has(R"(^(---|body:\s*\|))"))
    return Language::Mir;
  if (has(R"(^(\s*(define|declare)\s.*@|target (triple|datalayout) =|source_filename =|; ))"))
    return Language::Ir;
  return has(R"(\w::\w|^\s*(template\s*<|namespace\s|class\s|using\s|extern "C")|)"
             R"(#include <\w+>|\w\s*&\s*\w+\s*[,)][^;]*\{\s*$|\b(public|private):)")
             ? Language::Cxx
             : Language::C;
}

Draft::Draft(const RecordOptions &options) : options_(options) {
  if (isStream(input()))
    throw UserError("the input came down a pipe, and is no file");
  if (!isUnicode(input()))
    throw UserError("the file's name is not UTF-8; rename it to edit it here");
  if (namesLog(input()))
    throw UserError("the input is a log, which cannot be compiled again");
  const std::optional<UnsavedText> unsaved = unsavedTextOf(input());
  const QByteArray contents = unsaved ? unsaved->text : contentsOf(input());
  base_ = unsaved ? unsaved->base : digestOf(contents);
  QStringDecoder decode(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
  text_ = decode(contents);
  if (decode.hasError() || contents.contains('\0'))
    throw UserError(input() + " is not text in UTF-8, so saving would change more than was edited");
  byteOrderMark_ = contents.startsWith(ByteOrderMark);
  crlf_ = 2 * contents.count("\r\n") > contents.count('\n');
  text_.replace("\r\n", "\n");
}

QByteArray Draft::bytes() const {
  QByteArray bytes = text_.toUtf8();
  if (crlf_)
    bytes.replace("\n", "\r\n");
  return byteOrderMark_ ? bytes.prepend(ByteOrderMark) : bytes;
}

bool Draft::hasConflict() const {
  QFile file(input());
  return !isPasted() && file.open(QIODevice::ReadOnly) && digestOf(file.readAll()) != base_;
}

RecordOptions Draft::options() const {
  RecordOptions options = withUnsavedText(options_);
  options.text = bytes();
  options.typed = true;
  return options;
}

void Draft::setText(const QString &text, std::optional<Language> language) {
  text_ = text;
  if (input().isEmpty() && text.trimmed().isEmpty())
    return;
  if (!isModified())
    return discard();
  const QString former = input();
  if (isPasted()) {
    const Language now = language.value_or(guessLanguage(text));
    const QString path = (former.isEmpty() ? makePastedFolder() : QFileInfo(former).path()) +
                         "/pasted." +
                         (now == Language::C     ? "c"
                          : now == Language::Cxx ? "cpp"
                          : now == Language::Mir ? "mir"
                                                 : "ll");
    if (trace::usesClang(now) != trace::usesClang(trace::languageByName(former.toStdString())))
      options_ = {.recorder = options_.recorder};
    options_.input = path;
  }
  keepUnsavedText(input(), {bytes(), base_});
  if (!former.isEmpty() && former != input())
    dropUnsavedText(former);
}

void Draft::save(const QString &path) {
  options_ = withUnsavedText(options_); // Pasted text keeps the level that it had.
  writeFile(path, bytes());
  discard();
  options_.input = path;
  base_ = digestOf(bytes());
}

} // namespace cglens::app
