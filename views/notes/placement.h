// Ties notes to the things of one recording, and finds those things again in another.
#pragma once

#include "engine/replay/cursor.h"
#include "views/canvas/note_layer.h"

namespace cglens::views {

struct PlacedNote {
  trace::Note note;
  std::optional<replay::StepIndex> step; ///< Absent if its pass did not run.
  std::optional<Thing> on;
  std::optional<Thing> to;

  /// What it was about is not in this recording.
  bool isOrphan() const { return note.on ? !on || note.to.has_value() != to.has_value() : !step; }
};

/// A note at the cursor's step.
trace::Note noteOn(const std::optional<Thing> &thing, const replay::Cursor &cursor,
                   trace::Note::Kind kind);
std::optional<trace::NoteTarget> targetOf(const Thing &thing, const replay::Timeline &timeline);

/// Those of the timeline's function, in the order of their steps.
std::vector<PlacedNote> place(const std::vector<trace::Note> &notes,
                              const replay::Timeline &timeline);
std::vector<Annotation> annotationsOf(const std::vector<PlacedNote> &notes);
/// The texts that are about the step itself.
QStringList remarksAt(const std::vector<PlacedNote> &notes, replay::StepIndex step);

} // namespace cglens::views
