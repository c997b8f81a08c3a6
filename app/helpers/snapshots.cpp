#include "app/helpers/snapshots.h"

#include "app/helpers/files.h"
#include "app/helpers/layout_client.h"
#include "views/canvas/graph_picture.h"

namespace cglens::app {

views::Sequence snapshotsOf(const std::shared_ptr<const replay::Timeline> &timeline,
                            replay::StepIndex first, replay::StepIndex last, views::View view,
                            const views::SceneOptions &options, const views::Theme &theme,
                            std::size_t around) {
  std::vector<replay::StepIndex> steps;
  for (replay::StepIndex step = first; step <= last; ++step)
    if (step == first || step == last || !timeline->isIdle(step))
      steps.push_back(step);
  const auto cursor = std::make_shared<replay::Cursor>(timeline);
  const auto solver = std::make_shared<LayoutClient>();
  return {steps.size(), [=, &theme](std::size_t page) {
            cursor->moveTo(steps[page]);
            views::Scene scene = infoOf(view).make(*cursor, options);
            narrow(scene, around, options.highlight);
            views::Snapshot snapshot = snapshotOf(scene, *cursor);
            snapshot.theme = &theme;
            if (auto *graph = std::get_if<views::Graph>(&scene.content)) {
              const layout::Geometry geometry = solver->solve(problemOf(*graph));
              if (!geometry.error.empty())
                throw UserError(views::qt(geometry.error));
              if (geometry.effort == layout::Effort::Coarse)
                snapshot.provenance += " · a coarse layout";
              snapshot.picture = std::make_shared<views::GraphPicture>(std::move(*graph), geometry);
            }
            return snapshot;
          }};
}

} // namespace cglens::app
