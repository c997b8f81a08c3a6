// Snapshots of a run of steps, each laid out on the spot.
#pragma once

#include "views/export/formats.h"
#include "views/registry.h"

namespace cglens::app {

struct Framing {
  views::View view = views::View::Cfg;
  views::SceneOptions options;
  const views::Theme *theme = &views::Theme::light();
  std::size_t around = SIZE_MAX; ///< Limits the boxes of a graph.
  std::vector<views::PlacedNote> notes;
  bool selectionOnly = false; ///< Only what `options` highlights.
  bool beforeAndAfter = false;
  bool bare = false;
};

/// From `first` to `last`, less the idle steps between them. The result throws UserError if a
/// layout fails, or if a selection is not in the view.
views::Sequence snapshotsOf(const std::shared_ptr<const replay::Timeline> &timeline,
                            replay::StepIndex first, replay::StepIndex last,
                            const Framing &framing);

} // namespace cglens::app
