#include "app/helpers/snapshots.h"

#include "app/helpers/files.h"
#include "app/helpers/layout_client.h"
#include "views/canvas/graph_picture.h"

namespace cglens::app {

namespace {

/// It has no picture if none of a selection is in it.
views::Snapshot shoot(const replay::Cursor &cursor, const Framing &framing, LayoutClient &solver) {
  const views::Highlight &selection = framing.options.highlight;
  views::SceneOptions options = framing.options;
  options.hidesClues = asksAt(framing.notes, cursor.index());
  options.cardLimit = framing.selectionOnly ? SIZE_MAX : framing.around;
  views::Scene scene = sceneOf(framing.view, cursor, options);
  auto *graph = std::get_if<views::Graph>(&scene.content);
  if (framing.selectionOnly) {
    scene.heading += ", a selection";
    if (graph != nullptr)
      *graph = selectedPart(std::move(*graph), selection);
  }
  narrow(scene, framing.around, selection);
  views::Snapshot snapshot = snapshotOf(scene, cursor);
  snapshot.theme = framing.theme;
  snapshot.highlight = framing.selectionOnly ? views::Highlight() : selection;
  snapshot.bare = framing.bare;
  annotate(snapshot, framing.notes, infoOf(framing.view).name);
  if (graph != nullptr && !graph->cards.empty()) {
    const layout::Geometry geometry = solver.solve(problemOf(*graph));
    if (!geometry.error.empty())
      throw UserError(views::qt(geometry.error));
    if (geometry.effort == layout::Effort::Coarse)
      snapshot.provenance += " · a coarse layout";
    snapshot.picture = std::make_shared<views::GraphPicture>(std::move(*graph), geometry);
  } else if (framing.selectionOnly && !cropToHighlight(snapshot, selection)) {
    snapshot.picture.reset();
  }
  return snapshot;
}

} // namespace

views::Sequence snapshotsOf(const std::shared_ptr<const replay::Timeline> &timeline,
                            replay::StepIndex first, replay::StepIndex last,
                            const Framing &framing) {
  std::vector<replay::StepIndex> steps;
  for (replay::StepIndex step = first; step <= last; ++step)
    if (step == first || step == last || !timeline->isIdle(step))
      steps.push_back(step);
  const auto cursor = std::make_shared<replay::Cursor>(timeline);
  const auto solver = std::make_shared<LayoutClient>();
  return {
      steps.size(), [=](std::size_t page) {
        cursor->moveTo(steps[page]);
        views::Snapshot snapshot = shoot(*cursor, framing, *solver);
        if (framing.selectionOnly && !snapshot.picture && page == 0)
          throw UserError(
              QString("nothing that is selected is in the %1 view").arg(infoOf(framing.view).name));
        if (framing.beforeAndAfter) {
          cursor->moveBefore(steps[page]);
          snapshot.before = std::make_shared<views::Snapshot>(shoot(*cursor, framing, *solver));
        }
        return snapshot;
      }};
}

} // namespace cglens::app
