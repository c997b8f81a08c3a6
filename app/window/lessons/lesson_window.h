// Presents a lesson: one view or two, and beside them the words of each stop.
#pragma once

#include "app/window/banner.h"
#include "app/window/files/document.h"
#include "app/window/lessons/lesson_words.h"
#include "views/lessons/question.h"
#include "views/lessons/staging.h"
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
  views::ScenePane &pane() { return *panes_[0]; }
  /// Hidden unless the stop has a view beside its own.
  views::ScenePane &secondPane() { return *panes_[1]; }
  const Banner &banner() const { return *banner_; }
  const LessonWords &words() const { return *words_; }

private:
  QLayout *makeButtons();
  void addKeys();
  void begin();
  void showStop(std::size_t index);
  void arrangePanes();
  void revealAnswer();
  void selectAsStaged();
  void annotate(const std::vector<views::Annotation> &more);
  void ask(const views::Stop &stop);
  /// An open question is answered before the lesson goes on.
  void advance();
  void goBack();
  void judge(const std::optional<views::Thing> &clicked);
  void reveal(bool found);

  views::Lesson lesson_;
  QString name_; ///< Of its file, without the extension.
  views::Session session_;
  Document document_{session_};
  std::optional<std::size_t> stop_;
  views::Staging staging_;
  std::optional<views::Thing> toReveal_;            ///< In the next picture.
  std::shared_ptr<const views::Question> question_; ///< While it is open.
  views::Worker answerer_;
  views::Worker labOpener_;
  views::Worker exporter_;
  Banner *banner_ = nullptr;
  std::array<views::ScenePane *, 2> panes_{};
  QBoxLayout *stage_ = nullptr;
  LessonWords *words_ = nullptr;
  QPushButton *next_ = nullptr;
};

/// Opens it over the banner's window, or says in the banner why it cannot.
void presentLesson(const QString &path, const views::Preferences &preferences, Banner &banner);

} // namespace cglens::app
