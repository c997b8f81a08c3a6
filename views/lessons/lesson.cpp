#include "views/lessons/lesson.h"

#include "engine/trace/unknown_name.h"
#include "views/registry.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QTextStream>

namespace cglens::views {

namespace {

struct StopField {
  const char *key;
  QString Stop::*one = nullptr;
  QStringList Stop::*many = nullptr; ///< For one that may be given more than once.
};

constexpr std::array StopFields{StopField{"at", &Stop::at},
                                StopField{"view", &Stop::view},
                                StopField{"beside", &Stop::beside},
                                StopField{"hide", nullptr, &Stop::hide},
                                StopField{"select", nullptr, &Stop::select},
                                StopField{"highlight", nullptr, &Stop::highlights},
                                StopField{"arrow", nullptr, &Stop::arrows},
                                StopField{"label", nullptr, &Stop::labels},
                                StopField{"question", &Stop::question},
                                StopField{"answer", &Stop::answer},
                                StopField{"right", &Stop::right},
                                StopField{"wrong", nullptr, &Stop::wrong}};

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
    else if (key == "hide" && value == "debug")
      lesson_.hidesDebug = true;
    else if (key == "hide")
      refuse("a lesson's 'hide:' takes only 'debug'");
    else if (key != "format")
      refuse(qt(unknownName("field", key.toStdString(),
                            {"format", "input", "flags", "function", "hide"})));
    else if (value.toInt() < 1 || value.toInt() > LessonVersion)
      refuse(QString("the lesson has format %1, and this cglens reads up to format %2")
                 .arg(value)
                 .arg(LessonVersion));
  }

  void checkView(const QString &value) const {
    const QString name = value.section(' ', 0, 0);
    const QString mode = value.section(' ', 1).trimmed();
    const ViewInfo *view = findView(name);
    if (view == nullptr)
      refuse(qt(unknownName("view", name.toStdString(), viewNames())));
    if (!mode.isEmpty() && !findMode(*view, mode))
      refuse(view->modes.empty() ? "the view " + name + " has no modes"
                                 : "the modes of " + name + " are " + modeNames(*view).join(", "));
  }

  void takeOfStop(const QString &key, const QString &value) {
    Stop &stop = lesson_.stops.back();
    if (key == "view" || key == "beside")
      checkView(value);
    if (key == "hide" && value != "code" && value != "clues")
      refuse("a stop's 'hide:' takes 'code' or 'clues'");
    if ((key == "arrow" || key == "label") && halvesOf(value).second.isEmpty())
      refuse("'" + key + ":' takes a thing, '=>', and " +
             (key == "arrow" ? "another thing" : "some words"));
    std::vector<std::string> known;
    for (const StopField &field : StopFields) {
      known.emplace_back(field.key);
      if (key != field.key)
        continue;
      if (field.one != nullptr)
        stop.*field.one = value;
      else if (!value.isEmpty())
        stop.*field.many << value;
      return;
    }
    refuse(qt(unknownName("field", key.toStdString(), known)));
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

std::pair<QString, QString> halvesOf(const QString &field) {
  return {field.section(Divider, 0, 0).trimmed(), field.section(Divider, 1).trimmed()};
}

BadLesson misfit(const Stop &stop, const std::exception &cause) {
  return BadLesson("the stop '" + stop.title + "' does not fit the recording: " + cause.what());
}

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
  field("hide", lesson.hidesDebug ? "debug" : "");
  prose(lesson.summary);
  for (const Stop &stop : lesson.stops) {
    lines << "## " + stop.title;
    for (const StopField &known : StopFields)
      for (const QString &value :
           known.one != nullptr ? QStringList{stop.*known.one} : stop.*known.many)
        field(known.key, value);
    prose(stop.prose);
  }
  return lines.join('\n');
}

} // namespace cglens::views
