// cglens export
#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "app/helpers/layout_client.h"
#include "views/canvas/graph_picture.h"
#include "views/export/snapshot.h"

#include <iostream>

namespace cglens::app {

void runExport(Invocation &invocation) {
  const QString output = invocation.required("o");
  views::checkFormat(output);
  const views::ViewInfo &view = invocation.view();
  const std::size_t around =
      invocation.has("around") ? invocation.required("around").toUInt() : SIZE_MAX;
  if (around == 0)
    throw UserError("--around takes a number from 1 up");

  const auto cursor = invocation.cursor();
  views::Scene scene = view.make(*cursor, {});
  narrow(scene, around, {});
  views::Snapshot snapshot = snapshotOf(scene, *cursor);
  if (auto *graph = std::get_if<views::Graph>(&scene.content)) {
    const layout::Geometry geometry = LayoutClient().solve(problemOf(*graph));
    if (!geometry.error.empty())
      throw UserError(views::qt(geometry.error));
    if (geometry.effort == layout::Effort::Coarse)
      snapshot.provenance += " · a coarse layout";
    snapshot.picture = std::make_shared<views::GraphPicture>(std::move(*graph), geometry);
  }
  if (invocation.has("dark"))
    snapshot.theme = &views::Theme::dark();
  if (const QString warning = save(snapshot, output); !warning.isEmpty())
    std::cerr << "cglens: " << warning.toStdString() << '\n';
}

} // namespace cglens::app
