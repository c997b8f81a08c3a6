#include "views/lessons/lesson.h"

#include "engine/trace/unknown_name.h"
#include "views/registry.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QTextStream>

namespace cglens::views {

namespace {

class Parser {
public:
  Lesson parse(const QString &text) && {
    static const QRegularExpression LineEnd("\r\n?|\n");
    for (const QString &raw : text.split(LineEnd)) {
      ++line_;
      take(raw.trimmed());
    }
    endSection();
    if (lesson_.stops.empty())
      refuse("a lesson needs a stop, which begins with '## ' and its title");
    return std::move(lesson_);
  }

private:
  [[noreturn]] void refuse(const QString &why) const {
    throw BadLesson(QString("line %1: ").arg(line_) + why);
  }

  QString &prose() { return lesson_.stops.empty() ? lesson_.summary : lesson_.stops.back().prose; }

  void take(const QString &line) {
    static const QRegularExpression Field(R"(^([a-z]+):\s*(.*)$)");
    if (lesson_.title.isEmpty()) {
      if (!line.isEmpty() && !line.startsWith("# "))
        refuse("a lesson begins with '# ' and its title");
      lesson_.title = line.mid(2).trimmed();
    } else if (line.startsWith("## ")) {
      endSection();
      lesson_.stops.push_back({line.mid(3).trimmed()});
      inFields_ = true;
    } else if (const QRegularExpressionMatch field = Field.match(line);
               inFields_ && field.hasMatch()) {
      lesson_.stops.empty() ? takeOfLesson(field.captured(1), field.captured(2))
                            : takeOfStop(field.captured(1), field.captured(2));
    } else {
      inFields_ = false;
      prose() += (line.startsWith('\\') ? line.mid(1) : line) + '\n';
    }
  }

  void takeOfLesson(const QString &key, const QString &value) {
    if (key == "input")
      lesson_.input = value;
    else if (key == "function")
      lesson_.function = value;
    else if (key == "flags")
      lesson_.flags = QProcess::splitCommand(value);
    else if (key != "format")
      refuse(qt(unknownName("field", key.toStdString(), {"format", "input", "flags", "function"})));
    else if (value.toInt() < 1 || value.toInt() > LessonVersion)
      refuse(QString("the lesson has format %1, and this cglens reads up to format %2")
                 .arg(value)
                 .arg(LessonVersion));
  }

  void takeOfStop(const QString &key, const QString &value) {
    Stop &stop = lesson_.stops.back();
    const std::map<QString, QString *> fields{{"at", &stop.at},
                                              {"view", &stop.view},
                                              {"question", &stop.question},
                                              {"answer", &stop.answer}};
    if (key == "select")
      stop.select << (value.isEmpty() ? QStringList() : QStringList{value});
    else if (fields.contains(key))
      *fields.at(key) = value;
    else
      refuse(qt(
          unknownName("field", key.toStdString(), {"at", "view", "select", "question", "answer"})));
    if (key == "view" && findView(value) == nullptr)
      refuse(qt(unknownName("view", value.toStdString(), viewNames())));
  }

  void endSection() {
    prose() = prose().trimmed();
    if (lesson_.input.isEmpty())
      refuse("the lesson has no 'input:' under its title");
    if (lesson_.stops.empty())
      return;
    if (const Stop &stop = lesson_.stops.back();
        stop.at.isEmpty() || stop.question.isEmpty() != stop.answer.isEmpty())
      refuse("the stop '" + stop.title +
             (stop.at.isEmpty() ? "' has no 'at:'"
                                : "' needs both 'question:' and 'answer:', or neither"));
  }

  Lesson lesson_;
  int line_ = 0;
  bool inFields_ = true; ///< They stand right under a heading.
};

QString quoted(QString flag) {
  return flag.contains('"') || std::ranges::any_of(flag, [](QChar one) { return one.isSpace(); })
             ? '"' + flag.replace('"', R"(""")") + '"'
             : flag;
}

} // namespace

Lesson parseLesson(const QString &text) { return Parser().parse(text); }

Lesson readLesson(const QString &path) {
  constexpr qint64 MostBytes = qint64{1} << 20U;
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly))
    throw BadLesson("cannot read " + path + ": " + file.errorString());
  if (file.size() > MostBytes)
    throw BadLesson("the lesson is larger than the limit of 1 MiB");
  return parseLesson(QTextStream(file.read(MostBytes)).readAll());
}

QString textOf(const Lesson &lesson) {
  QStringList lines{"# " + lesson.title};
  const auto field = [&](const char *key, const QString &value) {
    if (!value.isEmpty())
      lines << key + (": " + QString(value).replace('\n', ' '));
  };
  const auto prose = [&](const QString &text) {
    lines << "";
    for (const QString &line : text.isEmpty() ? QStringList() : (text + '\n').split('\n'))
      lines << (line.startsWith('#') || line.startsWith('\\') ||
                        (!line.isEmpty() && line[0].isSpace())
                    ? '\\' + line
                    : line);
  };
  QStringList flags;
  std::ranges::transform(lesson.flags, std::back_inserter(flags), quoted);
  field("format", QString::number(LessonVersion));
  field("input", lesson.input);
  field("flags", flags.join(' '));
  field("function", lesson.function);
  prose(lesson.summary);
  for (const Stop &stop : lesson.stops) {
    lines << "## " + stop.title;
    field("at", stop.at);
    field("view", stop.view);
    for (const QString &thing : stop.select)
      field("select", thing);
    field("question", stop.question);
    field("answer", stop.answer);
    prose(stop.prose);
  }
  return lines.join('\n');
}

} // namespace cglens::views
