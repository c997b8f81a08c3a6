// The Notes menu: notes, highlights, arrows, and lessons made of them.
#pragma once

#include "app/window/controller.h"
#include "app/window/notes/note_keeper.h"
#include "views/lessons/lesson.h"

namespace cglens::app {

class NoteController : public Controller {
public:
  NoteController(const WindowParts &parts, NoteKeeper &keeper);

  /// Those that work on the selection.
  const QList<QAction *> &contextActions() const { return contextActions_; }

private:
  void beginArrow();
  void finishArrow();
  trace::Note newNote(const std::optional<views::Thing> &thing, trace::Note::Kind kind);
  /// Those on the selection, or with none on the step.
  std::vector<trace::Note> notesHere() const;
  void writeNote();
  void toggleHighlight();
  void makeLesson();
  void saveLesson(const views::Lesson &lesson, const QString &input);

  NoteKeeper &keeper_;
  QList<QAction *> contextActions_;
  std::optional<views::Thing> arrowFrom_;
};

} // namespace cglens::app
