// A lesson, and the plain text that it is kept as. docs/lessons.md gives the format.
#pragma once

#include <QStringList>

#include <stdexcept>
#include <vector>

namespace cglens::views {

inline constexpr int LessonVersion = 1;
/// An input that begins so is one of the examples that are built in.
inline constexpr auto ExamplePrefix = "example:";

struct Stop {
  QString title;
  QString at;   ///< A step, as the command line names it.
  QString view; ///< Empty for the one that suits the step.
  QStringList select;
  QString prose; ///< An empty line divides paragraphs.
  QString question;
  QString answer; ///< A thing; or "next" and a kind of step, or "next loss".
  bool operator==(const Stop &) const = default;
};

struct Lesson {
  QString title;
  QString input; ///< Relative to the lesson.
  QStringList flags;
  QString function;
  QString summary;
  std::vector<Stop> stops;
  bool operator==(const Lesson &) const = default;
};

class BadLesson : public std::runtime_error {
public:
  explicit BadLesson(const QString &message) : runtime_error(message.toStdString()) {}
};

/// Throws BadLesson, which names the line.
Lesson parseLesson(const QString &text);
/// The same, for a file.
Lesson readLesson(const QString &path);
QString textOf(const Lesson &lesson);

} // namespace cglens::views
