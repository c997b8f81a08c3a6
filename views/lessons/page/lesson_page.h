// A whole lesson as one HTML file, which needs nothing else. resources/lesson_page has its player.
#pragma once

#include "views/lessons/page/figure_book.h"

#include <stop_token>

namespace cglens::views {

struct LessonPage {
  QByteArray html;
  QStringList omissions; ///< The questions that a graded page could not have.
};

/// A graded page has no answers; see graded_plan.h. Throws BadLesson, or ExportError, as it does
/// once `stop` is set.
LessonPage pageOf(const Lesson &lesson, const std::shared_ptr<const replay::Timeline> &timeline,
                  bool graded, Solver solve, const std::stop_token &stop = {});

} // namespace cglens::views
