#include "views/notes/notebook.h"

namespace cglens::views {

class Notebook::Command : public QUndoCommand {
public:
  Command(Notebook &notebook, const QString &title, trace::NoteChanges changes)
      : QUndoCommand(title), notebook_(notebook), changes_(std::move(changes)) {}

  void redo() override { apply(changes_); }
  void undo() override { apply({changes_.added, changes_.removed}); }

private:
  void apply(const trace::NoteChanges &changes) {
    changes.applyTo(notebook_.notes_);
    Q_EMIT notebook_.edited(changes);
    Q_EMIT notebook_.changed();
  }

  Notebook &notebook_;
  trace::NoteChanges changes_;
};

void Notebook::reset(std::vector<trace::Note> notes) {
  history_.clear();
  notes_ = std::move(notes);
  Q_EMIT changed();
}

void Notebook::change(const QString &title, trace::NoteChanges changes) {
  // Undoing must not take away a note that was there before.
  std::erase_if(changes.added, [&](const trace::Note &note) {
    return std::ranges::count(notes_, note) > std::ranges::count(changes.removed, note);
  });
  if (changes.added != changes.removed)
    history_.push(new Command(*this, title, std::move(changes)));
}

} // namespace cglens::views
