#include "app/window/notes/note_keeper.h"

#include "app/helpers/files.h"
#include "engine/trace/writer.h"

#include <QFileInfo>

namespace cglens::app {

NoteKeeper::NoteKeeper(views::Session &session, Document &document)
    : session_(session), document_(document) {
  connect(&document, &Document::opened, this, &NoteKeeper::load);
  connect(&session.notebook(), &views::Notebook::edited, this, &NoteKeeper::keep);
}

void NoteKeeper::load() {
  if (std::exchange(input_, document_.shown().input) == document_.shown().input)
    return;
  std::vector<trace::Note> notes;
  unsaved_ = {};
  removed_.clear();
  try {
    notes = session_.trace()->notes();
    unsaved_ = NoteJournal(input_).read();
    unsaved_.applyTo(notes);
  } catch (const std::runtime_error &error) {
    Q_EMIT failed("Some notes cannot be read.", error.what());
  }
  session_.notebook().reset(std::move(notes));
  Q_EMIT modifiedChanged();
}

void NoteKeeper::keep(const trace::NoteChanges &changes) try {
  unsaved_.append(changes);
  removed_.insert(removed_.end(), changes.removed.begin(), changes.removed.end());
  Q_EMIT modifiedChanged();
  NoteJournal(input_).append(changes);
} catch (const UserError &error) {
  Q_EMIT failed("This note will be lost unless the trace is saved.", error.what());
}

void NoteKeeper::save() {
  if (!isSameFile(input_, document_.tracePath()) && !isOfSameInput(input_))
    throw UserError(input_ + " has been deleted or replaced since it was opened");
  trace::saveNotes(nativePath(input_), unsaved_);
  const trace::NoteChanges saved = std::exchange(unsaved_, {});
  Q_EMIT modifiedChanged();
  if (!NoteJournal(input_).read().empty())
    NoteJournal(input_).forget(saved);
}

bool NoteKeeper::isOfSameInput(const QString &path) const {
  return trace::Reader::isTrace(nativePath(path)) &&
         trace::Reader(nativePath(path)).input().contents == session_.trace()->input().contents;
}

std::vector<trace::Note> NoteKeeper::notesOfOthers(const QString &path) const try {
  if (!isOfSameInput(path))
    return {};
  std::vector<trace::Note> notes = trace::Reader(nativePath(path)).notes();
  trace::NoteChanges{.removed = removed_}.applyTo(notes);
  return notes;
} catch (const trace::TraceError &) {
  return {}; // It is damaged, and is about to be replaced.
}

void NoteKeeper::saveAs(const QString &path) {
  if (isSameFile(path, document_.tracePath()) && isSameFile(path, input_))
    return save();
  ScratchFile copy;
  copy.appendFile(document_.tracePath());
  const QString whole = copy.path();
  trace::NoteChanges changes{trace::Reader(nativePath(whole)).notes(), notesOfOthers(path)};
  trace::NoteChanges{.added = session_.notebook().notes()}.applyTo(changes.added);
  if (!changes.empty())
    trace::saveNotes(nativePath(whole), changes);
  copyFile(whole, path);
}

void NoteKeeper::import(const QString &path) {
  session_.notebook().change("import", {.added = trace::Reader(nativePath(path)).notes()});
}

} // namespace cglens::app
