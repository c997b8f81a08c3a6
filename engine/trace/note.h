// What people add to a trace, and the anchors that it hangs on.
//
// An anchor names a step or a thing the same way in every recording of an input, even with other
// flags or after an edit of the source.
#pragma once

#include "engine/trace/fields.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cglens::trace {

struct StepAnchor {
  std::string function;
  std::string pass; ///< Empty for the input.
  std::uint32_t instance = 0;
  /// Which of the steps inside the pass; absent for the pass as a whole.
  std::optional<std::uint32_t> ordinal;
  CGLENS_FIELDS(StepAnchor, function, pass, instance, ordinal);
};

enum class ThingKind : std::uint8_t {
  Block,
  Instruction,
  Node,
  Unit,
  Variable,
  VirtualRegister,
  PhysicalRegister,
  Argument,
  Last = Argument
};

/// Names a thing as the nth of its kind and label that a pass made: x86-isel's second ADD32rr.
struct ThingAnchor {
  StepAnchor madeBy;
  ThingKind kind = ThingKind::Block;
  std::uint32_t ordinal = 0;
  std::string label; ///< Its name or opcode when it was made.
  CGLENS_FIELDS(ThingAnchor, madeBy, kind, ordinal, label);
};

struct NoteTarget {
  enum class Part : std::uint8_t {
    Whole,
    Edge,  ///< From `thing` to `other`.
    Range, ///< The live range of an IR value, or the range of a variable that `other` opens.
    Last = Range
  };
  ThingAnchor thing;
  Part part = Part::Whole;
  std::optional<ThingAnchor> other;
  CGLENS_FIELDS(NoteTarget, thing, part, other);
};

/// Where a note's box has been dragged to: from its thing's top left corner to its own, in pixels.
struct NoteOffset {
  std::string view; ///< In any other, the box finds a place by itself.
  std::int32_t x = 0;
  std::int32_t y = 0;
  CGLENS_FIELDS(NoteOffset, view, x, y);
};

struct Note {
  enum class Kind : std::uint8_t {
    Text,
    Highlight,
    Arrow,
    Bookmark,
    Last = Bookmark,
    Fallback = Bookmark
  };
  Kind kind = Kind::Text;
  StepAnchor step;              ///< Where it was made.
  std::optional<NoteTarget> on; ///< Absent if it is about the step itself.
  std::optional<NoteTarget> to; ///< The head of an arrow.
  std::string text;
  std::string subject; ///< What its thing was called, to list it by when the thing is gone.
  std::string view;    ///< The view that it was made in, by its name on the command line.
  std::vector<NoteOffset> offsets;
  CGLENS_FIELDS(Note, kind, step, on, to, text, subject, view, offsets);
};

/// Changes to a list of notes. Two people's changes can be applied in turn, and neither is lost.
struct NoteChanges {
  std::vector<Note> removed;
  std::vector<Note> added;
  CGLENS_FIELDS(NoteChanges, removed, added);

  bool empty() const { return removed.empty() && added.empty(); }
  void applyTo(std::vector<Note> &notes) const;
  /// Makes these also do what `later` does.
  void append(const NoteChanges &later);
};

} // namespace cglens::trace
