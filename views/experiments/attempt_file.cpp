#include "views/experiments/attempt_file.h"

#include "views/thing.h"

#include <QFile>
#include <QJsonDocument>
#include <QTextStream>

namespace cglens::views {

QByteArray attemptText(const QString &lab, const replay::Timeline &timeline, QJsonObject own) {
  own["cglens_attempt"] = AttemptVersion;
  own["lab"] = lab;
  own["function"] = qt(timeline.info().name);
  return QJsonDocument(own).toJson();
}

QJsonObject readAttempt(const QString &path, const QString &lab, const replay::Timeline &timeline) {
  constexpr qint64 MostBytes = qint64{8} << 20U;
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly))
    throw BadAttempt("cannot read " + path + ": " + file.errorString());
  const QByteArray bytes = file.read(MostBytes + 1);
  if (bytes.size() > MostBytes)
    throw BadAttempt("it is larger than the limit of 8 MiB");
  const QJsonDocument saved = QJsonDocument::fromJson(QTextStream(bytes).readAll().toUtf8());
  if (!saved["cglens_attempt"].isDouble())
    throw BadAttempt("it is not an attempt that a lab has saved");
  if (saved["cglens_attempt"].toInt() > AttemptVersion)
    throw BadAttempt("it needs a newer cglens");
  if (saved["lab"] != lab)
    throw BadAttempt("it is for the " + saved["lab"].toString() + " lab");
  if (saved["function"] != qt(timeline.info().name))
    throw BadAttempt("it is for the function " + saved["function"].toString());
  return saved.object();
}

} // namespace cglens::views
