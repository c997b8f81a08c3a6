// Says what a step did, in words. Every fact in them is read from the trace.
#pragma once

#include "engine/replay/cursor.h"

namespace cglens::analysis {

struct Detail {
  std::string name;
  std::string value;
};

struct Narration {
  std::string title;      ///< A few words, for a row in a list.
  std::string summary;    ///< One or two sentences.
  std::string background; ///< Why a compiler does such a thing: nothing of this function.
  std::vector<Detail> details;
};

/// The sentence of one kind of step. It is defined in the folder of the kind's subject, as
///
///   template <> Narration narrate(const Cursor &cursor, const event::RegSpill &spill) { ... }
///
/// and declared nowhere else. A kind that has none does not link.
template <class Event> Narration narrate(const replay::Cursor &cursor, const Event &event);

/// The same on every target. `targets::explain` adds what is particular to one.
Narration narrate(const replay::Cursor &cursor);

/// For a graph that was last touched by `step`: empty if that is the cursor's own, and else where
/// the graph is from, as in "as x86-isel left it at step 67".
std::string ageOf(const replay::Cursor &cursor, replay::StepIndex step);

/// Why the step is marked as inferred, or as the lab's; empty if it is neither.
std::string_view caveat(const trace::Step &step);

} // namespace cglens::analysis
