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
  /// A note on a thing that ends in "?" asks for that thing.
  bool isQuestion() const { return on && !to && note.text.ends_with('?'); }
};

/// A note at the cursor's step.
trace::Note noteOn(const std::optional<Thing> &thing, const replay::Cursor &cursor,
                   trace::Note::Kind kind);
std::optional<trace::NoteTarget> targetOf(const Thing &thing, const replay::Timeline &timeline);

/// Those of the timeline's function, in the order of their steps.
std::vector<PlacedNote> place(const std::vector<trace::Note> &notes,
                              const replay::Timeline &timeline);
/// `view` is by its name on the command line.
std::vector<Annotation> annotationsOf(const std::vector<PlacedNote> &notes, std::string_view view);
/// The note with its box at that offset, in that view.
trace::Note movedTo(trace::Note note, QPointF offset, std::string_view view);
/// The texts that are about the step itself.
QStringList remarksAt(const std::vector<PlacedNote> &notes, replay::StepIndex step);

} // namespace cglens::views
