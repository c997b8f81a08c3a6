// Keeps the session's notes: in a journal as they change, and in a trace when it is saved.
#pragma once

#include "app/helpers/note_journal.h"
#include "app/window/files/document.h"

namespace cglens::app {

class NoteKeeper : public QObject {
  Q_OBJECT

public:
  NoteKeeper(views::Session &session, Document &document);

  /// A saved trace is open, and its notes have changed since.
  bool isModified() const { return document_.showsSavedTrace() && !unsaved_.empty(); }

  // Each throws UserError or trace::TraceError.
  /// Into the saved trace that is open. Notes that another window has saved there are kept.
  void save();
  /// Writes the open trace with its notes, and with those that another window has saved there.
  void saveAs(const QString &path);
  /// Adds those of another trace.
  void import(const QString &path);

Q_SIGNALS:
  void modifiedChanged();
  void failed(const QString &message, const QString &details);

private:
  void load();
  bool isOfSameInput(const QString &path) const;
  /// Those in a trace of the same input, less any that were removed here.
  std::vector<trace::Note> notesOfOthers(const QString &path) const;
  void keep(const trace::NoteChanges &changes);

  views::Session &session_;
  Document &document_;
  QString input_;
  trace::NoteChanges unsaved_;
  std::vector<trace::Note> removed_; ///< Since the input was opened, saved or not.
};

} // namespace cglens::app
