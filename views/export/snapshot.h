// A picture to take away, with a caption above it and a legend below.
#pragma once

#include "views/canvas/scene.h"
#include "views/notes/placement.h"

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
  std::vector<Annotation> annotations;
  QStringList remarks;                    ///< Notes on the step itself.
  std::optional<QRectF> crop;             ///< Of a document, the part to show.
  std::shared_ptr<const Snapshot> before; ///< Set beside it, under the one caption.
  /// For a paper: no caption, no panel, and only the entries of the legend that the picture needs.
  bool bare = false;
  QStringList cautions; ///< What the caption says that even a bare figure must.
  std::shared_ptr<const replay::Timeline> timeline; ///< Null if it is of no step.
  replay::StepIndex step = 0;
};

/// Everything but the picture of a graph, which has yet to be laid out.
Snapshot snapshotOf(const Scene &scene, const replay::Cursor &cursor);
/// A question goes into the caption at its step, and nothing points at its answer.
void annotate(Snapshot &snapshot, const std::vector<PlacedNote> &notes, std::string_view view);
bool asksAt(const std::vector<PlacedNote> &notes, replay::StepIndex step);
/// Cuts a document down to the rows of what is highlighted. False if it shows none of that.
bool cropToHighlight(Snapshot &snapshot, const Highlight &highlight);

} // namespace cglens::views
