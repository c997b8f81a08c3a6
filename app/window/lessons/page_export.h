// Saves a lesson as a web page from the window.
#pragma once

#include "app/window/banner.h"
#include "views/lessons/lesson.h"
#include "views/worker.h"

namespace cglens::app {

/// Asks where, makes it on the worker's thread, and says in the banner how that went.
void exportPage(const views::Lesson &lesson, std::shared_ptr<const replay::Timeline> timeline,
                bool graded, const QString &name, views::Worker &worker, Banner &banner);

} // namespace cglens::app
