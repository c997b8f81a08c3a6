// Every colour and font, for the window and for exports alike.
#pragma once

#include "engine/trace/step.h"

#include <QColor>
#include <QFont>

#include <string_view>

namespace cglens::views {

struct Theme {
  QColor window;  ///< Behind the panes.
  QColor surface; ///< Panes, cards and listings.
  QColor canvas;  ///< Behind a graph.
  QColor band;    ///< Headings.
  QColor border;
  QColor text;
  QColor dim;
  QColor accent; ///< Also the selection.

  QColor green;
  QColor red;
  QColor amber;
  QColor violet;
  QColor teal;
  QColor blue;
  QColor pink;

  static const Theme &light();
  static const Theme &dark();

  /// `colour` thinned with the surface, to lie behind text.
  QColor tint(const QColor &colour, float strength = 0.14F) const;
  /// One colour for each family of steps.
  QColor of(const trace::Step &step) const;
  /// One for each column of registers. Those of neighbours are far apart.
  QColor ofRegister(std::size_t column) const;
};

namespace font {

constexpr double LineHeight = 18;
/// From the top of a line.
constexpr double Baseline = 13;

const QFont &code();
const QFont &boldCode();
const QFont &label();
const QFont &boldLabel();
QFont prose(int pixels, bool bold = false);

/// Of one character of code.
double advance();
double widthOf(const QString &text, const QFont &font);
/// Broken at its own line ends, between words, and within one that is too long for a line.
QStringList wrapped(const QString &text, const QFont &font, double width);

} // namespace font
} // namespace cglens::views
