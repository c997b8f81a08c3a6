// Who holds each register down the code, with the range being decided laid over them.
#pragma once

#include "views/canvas/scene.h"
#include "views/registers/columns/register_chart.h"

namespace cglens::views {

/// What the scene draws. It needs no fonts.
std::vector<RegisterBank> banksOf(const replay::Cursor &cursor);

Scene columnsScene(const replay::Cursor &cursor, const SceneOptions &options);

} // namespace cglens::views
