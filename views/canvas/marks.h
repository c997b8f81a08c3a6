// How a step's effect on a thing is shown. Each mark has a sign or a word as well as a colour.
#pragma once

#include "engine/replay/changes.h"
#include "views/canvas/theme.h"
#include "views/thing.h"

#include <QPen>

namespace cglens::views {

enum class Mark : std::uint8_t {
  None,
  Added,
  Removed,
  Moved,
  Edited,
  Ready,
  Picked,
  Scheduled,
  Pending,
  Faulty
};

Mark markOf(replay::Change change);
QColor colourOf(Mark mark, const Theme &theme);
QString signOf(Mark mark);
QString wordOf(Mark mark);

QColor colourOf(OnTheWay::Role role, const Theme &theme);
QString signOf(OnTheWay::Role role);

enum class LinkStyle : std::uint8_t {
  Flow,
  Added,
  Removed,
  Data,
  Chain,
  Glue,
  Anti,
  Artificial,
  FallThrough,
  Back,
  Moved,
  MovedFrom,
  Dominator,
  Interference, ///< It has no direction, nor has the next.
  FaintInterference
};

QPen penOf(LinkStyle style, const Theme &theme);

} // namespace cglens::views
