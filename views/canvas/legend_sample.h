// What an entry of a legend stands for.
#pragma once

#include "views/canvas/theme.h"

#include <variant>

namespace cglens::views {

enum class Mark : std::uint8_t;
enum class LinkStyle : std::uint8_t;
enum class Glyph : std::uint8_t;

/// With none, the entry is only words.
using LegendSample = std::variant<std::monostate, Mark, LinkStyle, QColor Theme::*, Glyph>;

} // namespace cglens::views
