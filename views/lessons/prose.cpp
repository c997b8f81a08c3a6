#include "views/lessons/prose.h"

#include "views/terms.h"

#include <QRegularExpression>

namespace cglens::views {

namespace {

QString meaningInProse(const QString &word) {
  const QString lower = word.left(1).toLower() + word.mid(1);
  for (const QString &form : {word, lower, lower.endsWith('s') ? lower.chopped(1) : lower})
    if (QString meaning = explainTermAt(form, 0); meaning.startsWith(form + ':'))
      return meaning;
  return {};
}

void addWords(Paragraph &paragraph, const QString &text, QStringList &explained) {
  static const QRegularExpression Word(R"((?<![\w%$])[A-Za-z]+(?:-[a-z]+)*\b)");
  qsizetype done = 0;
  for (const QRegularExpressionMatch &word : Word.globalMatch(text))
    if (const QString meaning = meaningInProse(word.captured());
        !meaning.isEmpty() && !explained.contains(meaning)) {
      explained << meaning;
      paragraph.push_back({text.mid(done, word.capturedStart() - done)});
      paragraph.push_back({word.captured(), false, meaning});
      done = word.capturedEnd();
    }
  paragraph.push_back({text.mid(done)});
}

} // namespace

std::vector<Paragraph> paragraphsOf(const QString &prose) {
  static const QRegularExpression Code("`([^`]+)`");
  std::vector<Paragraph> paragraphs;
  QStringList explained;
  for (const QString &raw : prose.split("\n\n", Qt::SkipEmptyParts)) {
    const QString text = raw.simplified();
    Paragraph &paragraph = paragraphs.emplace_back();
    qsizetype done = 0;
    for (const QRegularExpressionMatch &code : Code.globalMatch(text)) {
      addWords(paragraph, text.mid(done, code.capturedStart() - done), explained);
      paragraph.push_back({code.captured(1), true, explainTermAt(code.captured(1), 0)});
      done = code.capturedEnd();
    }
    addWords(paragraph, text.mid(done), explained);
  }
  return paragraphs;
}

} // namespace cglens::views
