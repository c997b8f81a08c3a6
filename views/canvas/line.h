// One line of code, in a card or a listing.
#pragma once

#include "views/canvas/ink.h"
#include "views/canvas/marks.h"
#include "views/canvas/picture.h"

namespace cglens::views {

struct Line {
  QString text;
  Tone tone = Tone::Code;
  Mark mark = Mark::None;
  std::optional<Thing> thing;
  QString opcode;     ///< Set in bold, where the text has it.
  QString former;     ///< For an edited line, what it was. The part that differs is underlined.
  QString whole;      ///< If `text` has been shortened, all of it.
  bool glued = false; ///< To the next line.
  std::vector<Accent> accents; ///< Laid over those of its tone.
};

/// The room left of a line's text, for its mark's sign.
constexpr double SignWidth = 18;

/// Paints into `row`, which is one line high. What does not fit is left out, the part that the step
/// changed last of all.
void paintLine(const PaintContext &context, const Line &line, const QRectF &row);

/// The width of a row that has room for the changed part. 0 for a line that has none.
double widthForChange(const Line &line);

RegisterWord wordAt(const Line &line, const QRectF &row, double x);
QString tooltipOf(const Line &line);
/// With the meaning of the term that is painted at `x`, if it is one.
QString tooltipAt(const Line &line, const QRectF &row, double x);

} // namespace cglens::views
