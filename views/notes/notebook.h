// The notes on the open input, for all its functions, with undo.
#pragma once

#include "engine/trace/note.h"

#include <QObject>
#include <QUndoStack>

namespace cglens::views {

class Notebook : public QObject {
  Q_OBJECT

public:
  /// Forgets what could be undone.
  void reset(std::vector<trace::Note> notes);
  /// `title` names it in the menu's Undo.
  void change(const QString &title, trace::NoteChanges changes);

  const std::vector<trace::Note> &notes() const { return notes_; }
  QUndoStack &history() { return history_; }

Q_SIGNALS:
  /// By a change or its undoing, and not by `reset`.
  void edited(const cglens::trace::NoteChanges &changes);
  void changed();

private:
  class Command;

  std::vector<trace::Note> notes_;
  QUndoStack history_;
};

} // namespace cglens::views
