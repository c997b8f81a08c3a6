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

class ExportError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Throws ExportError unless the path's extension is that of a format.
void checkFormat(const QString &path);
/// Throws ExportError. A file that is there already is lost only if the new one is whole.
/// Returns a warning if the picture had to be made too small to read.
[[nodiscard]] QString save(const Snapshot &snapshot, const QString &path);

} // namespace cglens::views
