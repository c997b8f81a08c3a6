#include "views/lessons/staging.h"

#include "engine/replay/navigation.h"
#include "views/relatives.h"
#include "views/thing_names.h"

namespace cglens::views {

/// The lesson's reader has checked both words.
static Sight sightOf(const QString &text) {
  const ViewInfo &view = *findView(text.section(' ', 0, 0));
  return {view.view, findMode(view, text.section(' ', 1).trimmed()).value_or(0)};
}

Staging stagingOf(const Stop &stop, replay::Cursor &cursor) {
  using Kind = trace::Note::Kind;
  cursor.moveTo(replay::findStep(cursor.timeline(), stop.at.toStdString()));
  Staging staging{cursor.index(),
                  {stop.view.isEmpty() ? Sight{viewsFor(cursor).front()} : sightOf(stop.view)}};
  staging.foldsBlocks = stop.hide.contains("code");
  staging.hidesClues = stop.hide.contains("clues");
  if (!stop.beside.isEmpty())
    staging.sights.push_back(sightOf(stop.beside));
  for (const QString &name : stop.select)
    staging.selected.push_back(findThing(name, cursor));
  for (const QString &name : stop.highlights)
    staging.annotations.push_back({Kind::Highlight, findThing(name, cursor)});
  for (const QString &arrow : stop.arrows) {
    const auto [from, to] = halvesOf(arrow);
    staging.annotations.push_back({Kind::Arrow, findThing(from, cursor), findThing(to, cursor)});
  }
  for (const QString &label : stop.labels) {
    const auto [name, text] = halvesOf(label);
    staging.annotations.push_back({.on = findThing(name, cursor), .text = text});
  }
  return staging;
}

Highlight highlightOf(const std::vector<Thing> &selected, const replay::Cursor &cursor) {
  Highlight all;
  for (const Thing &thing : selected)
    all.merge(relativesOf(thing, cursor));
  return all;
}

} // namespace cglens::views
