// Marks the answers that students have saved from a graded page. docs/lessons.md gives their
// format.
#pragma once

#include "views/lessons/question.h"

namespace cglens::views {

inline constexpr int AnswersVersion = 1;

struct Marks {
  struct Reply {
    QString answer; ///< Empty if none was given.
    bool right = false;
  };

  QString file;
  QString name;
  std::vector<Reply> replies; ///< One for each question, unless there is a problem.
  QString problem;            ///< Why the file could not be marked.

  std::size_t score() const;
};

class Marker {
public:
  /// Throws BadLesson.
  Marker(const Lesson &lesson, const std::shared_ptr<const replay::Timeline> &timeline);

  QStringList questions() const;
  Marks mark(const QString &path) const;
  /// For a spreadsheet, which will take nothing that a student wrote for a formula or a number.
  QByteArray csvOf(const std::vector<Marks> &all) const;

private:
  struct Asked {
    QString text;
    replay::StepIndex step;
    std::unique_ptr<Question> question;
  };

  /// Returns the problem, if there is one.
  QString read(const QString &path, Marks &marks) const;

  std::shared_ptr<const replay::Timeline> timeline_;
  std::vector<Asked> asked_;
};

} // namespace cglens::views
