// Makes the stops of a lesson from a function's bookmarks and notes.
#pragma once

#include "views/lessons/lesson.h"
#include "views/notes/placement.h"

namespace cglens::views {

/// A stop for each step that has any, with the arrows and highlights that were made there, but for
/// those that point at the answer to its question. The title, input and flags are left to the
/// caller.
Lesson lessonFrom(const std::vector<PlacedNote> &notes,
                  const std::shared_ptr<const replay::Timeline> &timeline);

} // namespace cglens::views
