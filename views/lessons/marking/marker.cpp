#include "views/lessons/marking/marker.h"

#include "engine/replay/navigation.h"
#include "views/lessons/marking/graded_plan.h"
#include "views/lessons/staging.h"
#include "views/thing_names.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTextStream>

namespace cglens::views {

namespace {

/// A spreadsheet reads what begins with a letter as text, and whatever follows an apostrophe.
QString textCell(const QString &given) {
  static const QRegularExpression Control(R"([\p{Cc}\x{2028}\x{2029}])");
  // Where a semicolon divides cells, one in the text would begin another.
  static const QRegularExpression Formula(R"((?<=;)(?=[\s"]*[=+\-@]))");
  QString text = QString(given).replace(Control, " ").trimmed().replace(Formula, "'");
  if (!text.isEmpty() && !text.front().isLetter())
    text.prepend('\'');
  return '"' + text.replace('"', R"("")") + '"';
}

} // namespace

std::size_t Marks::score() const {
  return static_cast<std::size_t>(std::ranges::count_if(replies, &Reply::right));
}

Marker::Marker(const Lesson &lesson, const std::shared_ptr<const replay::Timeline> &timeline)
    : timeline_(timeline) {
  replay::Cursor cursor(timeline);
  for (const std::size_t index : gradedPlanOf(lesson, timeline).stops)
    if (const Stop &stop = lesson.stops[index]; !stop.question.isEmpty())
      try {
        const replay::StepIndex step = stagingOf(stop, cursor).step;
        asked_.push_back({stop.question, step, std::make_unique<Question>(stop, cursor)});
      } catch (const replay::BadStep &error) {
        throw misfit(stop, error);
      }
}

QStringList Marker::questions() const {
  QStringList all;
  for (const Asked &one : asked_)
    all << one.text;
  return all;
}

QString Marker::read(const QString &path, Marks &marks) const {
  constexpr qint64 MostBytes = qint64{1} << 20U;
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly))
    return "it cannot be read: " + file.errorString();
  const QByteArray bytes = file.read(MostBytes + 1);
  if (bytes.size() > MostBytes)
    return "it is larger than the limit of 1 MiB";
  QJsonParseError error{};
  const QJsonDocument saved =
      QJsonDocument::fromJson(QTextStream(bytes).readAll().toUtf8(), &error);
  if (!saved["cglens_answers"].isDouble())
    return "it is not what a graded page saves" +
           (saved.isNull() ? ": " + error.errorString() : QString());
  marks.name = saved["name"].toString();
  if (saved["cglens_answers"].toInt() > AnswersVersion)
    return "it needs a newer cglens";
  const QJsonArray answers = saved["answers"].toArray();
  QStringList given;
  for (const QJsonValue one : answers)
    given << one["question"].toString();
  if (given != questions())
    return "it answers other questions, those of '" + saved["lesson"].toString().left(80) + "'";

  for (qsizetype index = 0; const Asked &one : asked_) {
    Marks::Reply &reply = marks.replies.emplace_back(answers[index++]["answer"].toString());
    if (reply.answer.isEmpty())
      continue;
    try {
      const replay::Cursor cursor(timeline_, one.step);
      const Thing clicked = findThing(reply.answer, cursor);
      reply = {nameOf(one.question->meantBy(clicked), cursor), one.question->accepts(clicked)};
    } catch (const replay::BadStep &) {
      return "it names '" + reply.answer.left(80) + "', which this recording of the lesson lacks";
    }
  }
  return {};
}

Marks Marker::mark(const QString &path) const {
  Marks marks{.file = path};
  marks.problem = read(path, marks);
  if (!marks.problem.isEmpty())
    marks.replies.clear();
  return marks;
}

QByteArray Marker::csvOf(const std::vector<Marks> &all) const {
  QStringList heads{"name", "file", "score", "out_of"};
  for (std::size_t number = 1; number <= asked_.size(); ++number)
    heads << QString("answer_%1").arg(number) << QString("mark_%1").arg(number);
  QStringList lines{(heads << "problem").join(',')};
  for (const Marks &marks : all) {
    QStringList cells{textCell(marks.name), textCell(marks.file),
                      marks.problem.isEmpty() ? QString::number(marks.score()) : "",
                      QString::number(asked_.size())};
    for (const Marks::Reply &reply : marks.replies)
      cells << textCell(reply.answer) << (reply.right ? "1" : "0");
    cells.resize(heads.size() - 1);
    lines << (cells << textCell(marks.problem)).join(',');
  }
  // Without the byte-order mark, Excel misreads an accent.
  return "\xEF\xBB\xBF" + (lines.join("\r\n") + "\r\n").toUtf8();
}

} // namespace cglens::views
