// Presents a lesson: one view, and beside it the words of each stop in large type.
#pragma once

#include "app/window/banner.h"
#include "app/window/files/document.h"
#include "views/lessons/lesson.h"
#include "views/lessons/question.h"
#include "views/panes/scene_pane.h"

#include <QMainWindow>
#include <QPushButton>

namespace cglens::app {

class LessonWindow : public QMainWindow {
  Q_OBJECT

public:
  /// Throws views::BadLesson or UserError.
  LessonWindow(const QString &path, const views::Preferences &preferences, QWidget *parent);
  LessonWindow(const LessonWindow &) = delete;
  LessonWindow &operator=(const LessonWindow &) = delete;
  ~LessonWindow() override;

  /// Shows it full screen.
  void present();

  const views::Lesson &lesson() const { return lesson_; }
  /// Absent until the input has been recorded.
  std::optional<std::size_t> stop() const { return stop_; }
  views::Session &session() { return session_; }
  views::ScenePane &pane() { return *pane_; }
  const Banner &banner() const { return *banner_; }
  QString verdict() const { return verdict_->text(); }

private:
  QWidget *makeWords();
  void addKeys();
  void begin();
  void showStop(std::size_t index);
  void ask(const QString &answer);
  /// An open question is answered before the lesson goes on.
  void advance();
  void goBack();
  void judge(const std::optional<views::Thing> &clicked);
  void reveal(const QString &opening);
  void say(const QString &verdict);

  views::Lesson lesson_;
  views::Session session_;
  Document document_{session_};
  std::optional<std::size_t> stop_;
  std::optional<views::Answer> answer_; ///< While a question is open.
  views::Worker answerer_;
  Banner *banner_ = nullptr;
  views::ScenePane *pane_ = nullptr;
  views::PlainLabel *place_ = nullptr;
  views::PlainLabel *title_ = nullptr;
  views::PlainLabel *prose_ = nullptr;
  views::PlainLabel *question_ = nullptr;
  views::PlainLabel *verdict_ = nullptr;
  QPushButton *next_ = nullptr;
};

/// Opens it over the banner's window, or says in the banner why it cannot.
void presentLesson(const QString &path, const views::Preferences &preferences, Banner &banner);

} // namespace cglens::app
