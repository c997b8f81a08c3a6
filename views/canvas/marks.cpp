#include "views/canvas/marks.h"

namespace cglens::views {
namespace {

struct MarkLook {
  QColor Theme::*colour;
  const char *sign;
  const char *word;
};

const MarkLook &lookOf(Mark mark) {
  static constexpr std::array Looks{
      MarkLook{&Theme::border, "", ""},        MarkLook{&Theme::green, "+", "added"},
      MarkLook{&Theme::red, "−", "erased"},    MarkLook{&Theme::violet, "→", "moved"},
      MarkLook{&Theme::amber, "~", "edited"},  MarkLook{&Theme::green, "○", "ready"},
      MarkLook{&Theme::violet, "●", "picked"}, MarkLook{&Theme::dim, "✓", "scheduled"},
      MarkLook{&Theme::amber, "…", "pending"}, MarkLook{&Theme::red, "!", "rejected"}};
  return Looks.at(static_cast<std::size_t>(mark));
}

} // namespace

Mark markOf(replay::Change change) {
  constexpr std::array Marks{Mark::None, Mark::Added, Mark::Removed, Mark::Moved, Mark::Edited};
  return Marks.at(static_cast<std::size_t>(change));
}

QColor colourOf(Mark mark, const Theme &theme) { return theme.*lookOf(mark).colour; }
QString signOf(Mark mark) { return lookOf(mark).sign; }
QString wordOf(Mark mark) { return lookOf(mark).word; }

QColor colourOf(OnTheWay::Role role, const Theme &theme) {
  return role <= OnTheWay::Role::Brings    ? theme.pink
         : role <= OnTheWay::Role::TakesOn ? theme.violet
                                           : theme.teal;
}

QString signOf(OnTheWay::Role role) {
  return QStringList{"●", "↓", "■", "↓", "○", "↓"}.at(static_cast<qsizetype>(role));
}

QPen penOf(LinkStyle style, const Theme &theme) {
  const auto pen = [](const QColor &colour, double width, Qt::PenStyle dashes = Qt::SolidLine) {
    return QPen(colour, width, dashes, Qt::FlatCap, Qt::RoundJoin);
  };
  // No two styles that share a legend differ by colour alone.
  const auto dashed = [](QPen solid, const QList<qreal> &pattern) {
    solid.setDashPattern(pattern);
    return solid;
  };
  switch (style) {
  case LinkStyle::Flow:
    break;
  case LinkStyle::Added:
    return dashed(pen(theme.green, 2.8), {4, 0.8});
  case LinkStyle::Removed:
    return pen(theme.red, 1.8, Qt::DotLine);
  case LinkStyle::FallThrough:
    return pen(theme.dim, 2.8);
  case LinkStyle::Back:
    return pen(theme.teal, 1.7, Qt::DashLine);
  case LinkStyle::Moved:
    return dashed(pen(theme.violet, 2.8), {4, 0.8, 1, 0.8});
  case LinkStyle::MovedFrom:
    return dashed(pen(theme.violet, 1.5), {1, 1.5, 1, 5});
  case LinkStyle::Dominator:
    return pen(theme.pink, 1.4, Qt::DashDotLine);
  case LinkStyle::Interference:
    return pen(theme.dim, 1.3);
  case LinkStyle::FaintInterference:
    return pen(theme.tint(theme.dim, 0.32F), 0.8);
  case LinkStyle::Data:
    return pen(theme.text, 1.2);
  case LinkStyle::Chain:
    return pen(theme.blue, 1.4, Qt::DashLine);
  case LinkStyle::Glue:
    return pen(theme.red, 2.6);
  case LinkStyle::Anti:
    return pen(theme.amber, 1.4, Qt::DashDotLine);
  case LinkStyle::Artificial:
    return pen(theme.teal, 1.6, Qt::DotLine);
  }
  return pen(theme.dim, 1.3);
}

} // namespace cglens::views
