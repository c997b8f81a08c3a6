#include "engine/trace/note.h"

#include <algorithm>

namespace cglens::trace {

void NoteChanges::applyTo(std::vector<Note> &notes) const {
  for (const Note &note : removed)
    std::erase(notes, note);
  for (const Note &note : added)
    if (std::ranges::find(notes, note) == notes.end())
      notes.push_back(note);
}

void NoteChanges::append(const NoteChanges &later) {
  later.applyTo(added);
  NoteChanges{later.added, later.removed}.applyTo(removed);
}

} // namespace cglens::trace
