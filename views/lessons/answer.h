// The answer to a lesson's question, which is read from the trace.
#pragma once

#include "engine/replay/cursor.h"
#include "views/canvas/marks.h"
#include "views/thing.h"

namespace cglens::views {

struct Answer {
  Highlight things;                          ///< A click on any of them is right.
  replay::StepIndex step = 0;                ///< The step that shows it.
  std::map<trace::UnitNumber, Mark> choices; ///< For a pick, the units that were ready or pending.
};

/// `text` is as in a Stop, and the cursor is at that stop. Throws replay::BadStep.
Answer answerTo(const QString &text, const replay::Cursor &cursor);

/// The first step after the cursor's that is about one of the things, or erases one. SIZE_MAX if
/// there is none.
replay::StepIndex nextStepAbout(const Highlight &things, const replay::Cursor &cursor);

} // namespace cglens::views
