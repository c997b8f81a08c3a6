// A picture to take away, with a caption above it and a legend below.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

struct Snapshot {
  std::shared_ptr<const Picture> picture; ///< If null, `message` stands in its place.
  QString message;
  QString title;
  QString summary;
  QString provenance;
  Legend legend;
  Highlight highlight;
  const Theme *theme = &Theme::light();
};

/// Everything but the picture of a graph, which has yet to be laid out.
Snapshot snapshotOf(const Scene &scene, const replay::Cursor &cursor);

} // namespace cglens::views
