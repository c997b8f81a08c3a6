// A stop of a lesson with its names looked up in a recording, for the window and the page alike.
#pragma once

#include "views/canvas/note_layer.h"
#include "views/lessons/lesson.h"
#include "views/registry.h"

namespace cglens::views {

struct Sight {
  View view = View::Cfg;
  std::size_t mode = 0;
};

struct Staging {
  replay::StepIndex step = 0;
  std::vector<Sight> sights; ///< Its view, and the one beside that if it has one.
  std::vector<Thing> selected;
  std::vector<Annotation> annotations;
  bool foldsBlocks = false;
  bool hidesClues = false; ///< Also while no question is open.
};

/// Moves the cursor to the stop. Throws replay::BadStep.
Staging stagingOf(const Stop &stop, replay::Cursor &cursor);
/// Each with the forms that it takes in other views.
Highlight highlightOf(const std::vector<Thing> &selected, const replay::Cursor &cursor);

} // namespace cglens::views
