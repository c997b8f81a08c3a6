// One line of code, in a card or a listing.
#pragma once

#include "views/canvas/marks.h"
#include "views/canvas/picture.h"

namespace cglens::views {

enum class Tone : std::uint8_t { Code, Faint, Strong, Plain };

struct Line {
  QString text;
  Tone tone = Tone::Code;
  Mark mark = Mark::None;
  std::optional<Thing> thing;
  QString opcode;     ///< Set in bold, where the text has it.
  QString former;     ///< For an edited line, what it was. The part that differs is underlined.
  QString whole;      ///< If `text` has been shortened, all of it.
  bool glued = false; ///< To the next line.
};

/// The room left of a line's text, for its mark's sign.
constexpr double SignWidth = 18;

/// Paints into `row`, which is one line high, and cuts the text short at its right edge.
void paintLine(const PaintContext &context, const Line &line, const QRectF &row);
/// Folds a register mask away and, if `terse`, the operand flags that seldom matter, unless the
/// step changed just those.
void shorten(Line &line, bool terse);
QString tooltipOf(const Line &line);

} // namespace cglens::views
