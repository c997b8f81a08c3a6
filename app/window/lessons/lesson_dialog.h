// Where the titles of a new lesson are written, before it is saved.
#pragma once

#include "views/lessons/lesson.h"

#include <QWidget>

#include <functional>

namespace cglens::app {

/// Each question can also be given a word on why other answers are wrong.
void askForTitles(QWidget &parent, const views::Lesson &lesson,
                  const std::function<void(const views::Lesson &)> &use);

} // namespace cglens::app
