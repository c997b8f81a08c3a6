// A lesson, and the plain text that it is kept as. docs/lessons.md gives the format.
#pragma once

#include <QStringList>

#include <stdexcept>
#include <vector>

namespace cglens::views {

inline constexpr int LessonVersion = 2;
/// An input that begins so is one of the examples that are built in.
inline constexpr auto ExamplePrefix = "example:";

inline constexpr auto Divider = " => ";
/// What stands on the two sides of the first Divider.
std::pair<QString, QString> halvesOf(const QString &field);

struct Stop {
  QString title;
  QString at;   ///< A step, as the command line names it.
  QString view; ///< Its name, and perhaps a mode's. Empty for the one that suits the step.
  QStringList select;
  QString prose; ///< An empty line divides paragraphs.
  QString question;
  QString answer;   ///< A thing; or "next" and a kind of step, or "next loss".
  QString beside;   ///< A second view.
  QStringList hide; ///< "code", for blocks that are only their headers, and "clues".
  QStringList highlights;
  QStringList arrows; ///< Each is "THING => THING".
  QStringList labels; ///< "THING => words".
  QString right;      ///< Why the answer is right.
  QStringList wrong;  ///< "THING | THING => why not", or only why, for any other thing.
  bool operator==(const Stop &) const = default;
};

struct Lesson {
  QString title;
  QString input; ///< Relative to the lesson.
  QStringList flags;
  QString function;
  QString summary;
  std::vector<Stop> stops;
  bool hidesDebug = false; ///< Debug instructions are left out of its pictures.
  bool operator==(const Lesson &) const = default;
};

class BadLesson : public std::runtime_error {
public:
  explicit BadLesson(const QString &message) : runtime_error(message.toStdString()) {}
};

/// For a stop whose step or things are not in the recording.
BadLesson misfit(const Stop &stop, const std::exception &cause);

/// Throws BadLesson, which names the line.
Lesson parseLesson(const QString &text);
/// The same, for a file.
Lesson readLesson(const QString &path);
QString textOf(const Lesson &lesson);

} // namespace cglens::views
