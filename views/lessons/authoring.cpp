#include "views/lessons/authoring.h"

#include "engine/replay/navigation.h"
#include "targets/explain.h"
#include "views/thing_names.h"

namespace cglens::views {

Lesson lessonFrom(const std::vector<PlacedNote> &notes,
                  const std::shared_ptr<const replay::Timeline> &timeline) {
  Lesson lesson{.function = qt(timeline->info().name)};
  replay::Cursor cursor(timeline);
  for (const PlacedNote &one : notes) {
    if (!one.step || one.isOrphan())
      continue;
    const QString text = qt(one.note.text);
    const bool asks = one.on && text.endsWith('?');
    if (lesson.stops.empty() || *one.step != cursor.index() ||
        (asks && !lesson.stops.back().question.isEmpty())) {
      cursor.moveTo(*one.step);
      lesson.stops.push_back({qt(targets::explain(cursor).title).simplified(),
                              qt(replay::nameOfStep(*timeline, *one.step)), qt(one.note.view)});
    }
    Stop &stop = lesson.stops.back();
    const QString name = one.on ? nameOf(*one.on, cursor) : QString();
    if (asks && !name.isEmpty()) {
      stop.question = text;
      stop.answer = name;
      stop.view = qt(one.note.view);
      continue;
    }
    for (const QString &thing : {name, one.to ? nameOf(*one.to, cursor) : QString()})
      if (!thing.isEmpty() && !stop.select.contains(thing))
        stop.select << thing;
    if (!text.isEmpty())
      stop.prose += (stop.prose.isEmpty() ? "" : "\n\n") + text;
  }
  for (Stop &stop : lesson.stops) {
    stop.select.removeAll(stop.answer);
    cursor.moveTo(replay::findStep(*timeline, stop.at.toStdString()));
    if (stop.prose.isEmpty() && stop.question.isEmpty())
      stop.prose = qt(targets::explain(cursor).summary);
  }
  return lesson;
}

} // namespace cglens::views
