// The column of a lesson's window that has its words, in large type.
#pragma once

#include "views/canvas/theme.h"
#include "views/lessons/lesson.h"
#include "views/panes/pane.h"

#include <QScrollArea>

namespace cglens::app {

class LessonWords : public QScrollArea {
public:
  enum class Tone : std::uint8_t { Plain, Right, Wrong };

  LessonWords(const views::Lesson &lesson, const views::Theme &theme);

  void showStop(const views::Stop &stop, const QString &place);
  /// Under the question, and in sight. `prose` is as a lesson's.
  void say(const QString &prose, Tone tone = Tone::Plain);
  /// What was last said, without its markup.
  QString verdict() const;
  Tone tone() const { return tone_; }

private:
  QLabel *addLabel(const char *role);
  void setProse(QLabel &label, const QString &prose, const QString &opening = {}) const;

  const views::Theme &theme_;
  QLabel *place_;
  QLabel *title_;
  QLabel *prose_;
  QLabel *question_;
  QLabel *verdict_;
  QString said_;
  Tone tone_ = Tone::Plain;
};

} // namespace cglens::app
