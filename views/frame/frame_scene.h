// The stack frame at a step, from the highest address down, and where arguments travel.
#pragma once

#include "views/canvas/scene.h"
#include "views/canvas/sheet.h"

namespace cglens::views {

/// Empty if there is one.
QString whyNoFrame(const replay::Cursor &cursor);

/// The heading and the rows that the scene draws. It needs no fonts.
std::pair<QString, std::vector<Row>> frameRows(const replay::Cursor &cursor);

Scene frameScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
