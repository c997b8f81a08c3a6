// Finds what a lesson is about.
#pragma once

#include "app/helpers/recorder_job.h"
#include "views/lessons/lesson.h"

namespace cglens::app {

/// For recording the input of the lesson that is at `path`, or opening it if it is a trace. Where
/// cglens cannot record, they open the lesson's namesake, NAME.cgtrace. Throws UserError.
RecordOptions optionsOf(const views::Lesson &lesson, const QString &path);

bool isLesson(const QString &path);
/// In the order of their numbers.
QStringList builtInLessons();

} // namespace cglens::app
