// The colours of code: which part of a line is a register, a number, a keyword and so on.
#pragma once

#include "views/canvas/theme.h"

#include <vector>

namespace cglens::views {

enum class Tone : std::uint8_t {
  Code, ///< IR, machine code or a node.
  Faint,
  Strong,
  Plain,
  Assembly,
  Source ///< C or C++.
};

enum class Ink : std::uint8_t { Plain, Block, Register, Symbol, Number, Aside, Keyword, Variable };

/// The characters from `from` up to `to`.
struct Accent {
  qsizetype from = 0;
  qsizetype to = 0;
  Ink ink = Ink::Plain;
};

/// What can be told from the text alone.
std::vector<Accent> accentsOf(const QString &text, Tone tone);

QColor colourOf(Ink ink, const Theme &theme);

} // namespace cglens::views
