#include "views/lessons/authoring.h"

#include "engine/replay/navigation.h"
#include "targets/explain.h"
#include "views/thing_names.h"

namespace cglens::views {

namespace {

void addOnce(QStringList &list, const QString &entry) {
  if (!entry.isEmpty() && !list.contains(entry))
    list << entry;
}

void addNote(Stop &stop, const PlacedNote &one, const replay::Cursor &cursor) {
  const QString text = qt(one.note.text);
  const QString name = one.on ? nameOf(*one.on, cursor) : QString();
  if (one.isQuestion() && !name.isEmpty()) {
    stop.question = text.simplified();
    stop.answer = name;
    stop.view = qt(one.note.view);
    return;
  }
  if (const QString head = one.to ? nameOf(*one.to, cursor) : QString();
      !name.isEmpty() && !head.isEmpty())
    addOnce(stop.arrows, name + Divider + head);
  else
    addOnce(one.note.kind == trace::Note::Kind::Highlight ? stop.highlights : stop.select, name);
  if (!text.isEmpty())
    stop.prose += (stop.prose.isEmpty() ? "" : "\n\n") + text;
}

void hideAnswer(Stop &stop) {
  stop.select.removeAll(stop.answer);
  stop.highlights.removeAll(stop.answer);
  stop.arrows.removeIf([&](const QString &arrow) {
    return halvesOf(arrow).first == stop.answer || halvesOf(arrow).second == stop.answer;
  });
}

} // namespace

Lesson lessonFrom(const std::vector<PlacedNote> &notes,
                  const std::shared_ptr<const replay::Timeline> &timeline) {
  Lesson lesson{.function = qt(timeline->info().name)};
  replay::Cursor cursor(timeline);
  for (const PlacedNote &one : notes) {
    if (!one.step || one.isOrphan())
      continue;
    if (lesson.stops.empty() || *one.step != cursor.index() ||
        (one.isQuestion() && !lesson.stops.back().question.isEmpty())) {
      cursor.moveTo(*one.step);
      lesson.stops.push_back({qt(targets::explain(cursor).title).simplified(),
                              qt(replay::nameOfStep(*timeline, *one.step)), qt(one.note.view)});
    }
    addNote(lesson.stops.back(), one, cursor);
  }
  for (Stop &stop : lesson.stops) {
    cursor.moveTo(replay::findStep(*timeline, stop.at.toStdString()));
    if (!stop.question.isEmpty()) {
      hideAnswer(stop);
      stop.title = "A question"; // The step's own title may well name the answer.
    } else if (stop.prose.isEmpty()) {
      stop.prose = qt(targets::explain(cursor).summary);
    }
  }
  return lesson;
}

} // namespace cglens::views
