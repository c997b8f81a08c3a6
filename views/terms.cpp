#include "views/terms.h"

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace cglens::views {

static QString lookUp(const char *section, const QString &word) {
  static const QJsonObject All = [] {
    QFile file(":/terms.json");
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object()
                                          : QJsonObject();
  }();
  return All[section][word].toString();
}

QString explainPass(const QString &name) {
  const QString own = lookUp("passes", name);
  return own.isEmpty() && name.endsWith("-isel") ? lookUp("passes", "*-isel") : own;
}

QString explainTermAt(const QString &text, qsizetype position) {
  // With its sign, so that the value %glue or the register $ch is not taken for the term.
  static const QRegularExpression Word(R"([%$@]?\w+(?:[-.]\w+)*)");
  for (const QRegularExpressionMatch &match : Word.globalMatch(text))
    if (match.capturedStart() <= position && position < match.capturedEnd()) {
      const QString word = match.captured();
      static const QRegularExpression Number(R"((?<=^t|^%|^%stack\.|^%fixed-stack\.)\d+$)");
      QString meaning = lookUp("terms", QString(word).replace(Number, "N"));
      if (meaning.isEmpty())
        meaning = explainPass(word);
      return meaning.isEmpty() ? meaning : word + ": " + meaning;
    }
  return {};
}

} // namespace cglens::views
