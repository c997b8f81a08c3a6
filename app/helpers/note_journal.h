// The changes to an input's notes that are in no saved trace yet.
//
// Each change is written at once to a file among the user's data, so notes outlive the window and
// come back with the next recording. Windows on one input share the file, and take turns at it.
#pragma once

#include "engine/trace/note.h"

#include <QString>

#include <functional>

namespace cglens::app {

/// Every member throws UserError if the file cannot be used.
class NoteJournal {
public:
  explicit NoteJournal(const QString &input);

  trace::NoteChanges read() const;
  void append(const trace::NoteChanges &changes) const;
  /// Drops these, which are saved now, and keeps those of other windows.
  void forget(const trace::NoteChanges &saved) const;

private:
  void update(const std::function<void(trace::NoteChanges &)> &edit) const;

  QString path_;
};

} // namespace cglens::app
