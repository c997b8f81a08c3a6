// The views by name, and the scene that each makes of a step.
#pragma once

#include "views/canvas/scene.h"

namespace cglens::views {

enum class View : std::uint8_t {
  Listing,
  Cfg,
  Dag,
  Schedule,
  Cycles,
  Variables,
  Liveness,
  Coverage
};

struct ViewInfo {
  View view;
  const char *name; ///< On the command line.
  const char *title;
  Scene (*make)(const replay::Cursor &, const SceneOptions &);
};

std::span<const ViewInfo> allViews();
const ViewInfo &infoOf(View view);
/// Null if no view has that name.
const ViewInfo *findView(const QString &name);
std::vector<std::string> viewNames();

/// The views that say most about the step, best first.
std::vector<View> viewsFor(const replay::Cursor &cursor);

} // namespace cglens::views
