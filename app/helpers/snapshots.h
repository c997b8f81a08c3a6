// Snapshots of a run of steps, each laid out on the spot.
#pragma once

#include "views/export/formats.h"
#include "views/scenes.h"

namespace cglens::app {

/// From `first` to `last`, less the idle steps between them. `around` limits the boxes of a graph.
/// The result throws UserError if a layout fails.
views::Sequence snapshotsOf(const std::shared_ptr<const replay::Timeline> &timeline,
                            replay::StepIndex first, replay::StepIndex last, views::View view,
                            const views::SceneOptions &options, const views::Theme &theme,
                            std::size_t around);

} // namespace cglens::app
