// Which stops of a lesson can be handed out to be marked.
//
// A later stop shows what LLVM did next, and its words may say so. So the plan has the stops up to
// the first question, and after that only questions. It has no stop whose picture is of the step
// that holds an answer, or of a later one, and no question that names or points at an earlier one's
// answer.
#pragma once

#include "views/lessons/lesson.h"

#include "engine/replay/timeline.h"

namespace cglens::views {

struct GradedPlan {
  std::vector<std::size_t> stops;
  replay::StepIndex horizon = SIZE_MAX; ///< The first step that shows an answer.
  QStringList omissions;                ///< A sentence on each question that is left out.
};

/// Throws BadLesson if a stop does not fit the recording, or no question is left.
GradedPlan gradedPlanOf(const Lesson &lesson,
                        const std::shared_ptr<const replay::Timeline> &timeline);

} // namespace cglens::views
