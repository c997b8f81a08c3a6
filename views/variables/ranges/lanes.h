// A listing that stays at the left while lanes of ranges scroll beside it, grouped by scope.
#pragma once

#include "views/canvas/sheet.h"

namespace cglens::views {

struct Bar {
  enum class Style : std::uint8_t { Known, Inferred, Gap, Unassigned };

  std::size_t firstRow = 0;
  std::size_t lastRow = 0;
  Style style = Style::Known;
  QColor Theme::*colour = &Theme::blue;
  QString label;
  QString detail;
  QString ending; ///< On the last row.
  QString tooltip;
  std::optional<Thing> cause; ///< What a click on the ending selects.
  trace::InstructionId opener;
  bool wrong = false; ///< Its place does not hold the variable's value.
};

struct Lane {
  Thing thing;
  QString title;
  QString subtitle;
  // With many rows there is only `fill`, until the lane is looked at.
  mutable std::vector<Bar> bars;
  mutable std::function<std::vector<Bar>()> fill;
};

/// The lanes of one scope.
struct LaneGroup {
  QString label;
  bool inlined = false;
  std::size_t firstRow = 0;
  std::size_t lastRow = 0;
  std::vector<Lane> lanes;
};

class Lanes : public Sheet {
public:
  /// Each group takes the first columns that are free beside its rows. The more there are side by
  /// side,
  /// the narrower they are.
  Lanes(Rows rows, std::optional<std::size_t> focus, std::vector<LaneGroup> groups);

  const std::vector<LaneGroup> &groups() const { return groups_; }
  const std::vector<Bar> &barsOf(const Lane &lane) const;

  QRectF bounds() const override;
  void paint(const PaintContext &context) const override;
  Hit hitAt(QPointF point, const QRectF &visible) const override;
  std::optional<QRectF> rectOf(const Thing &thing) const override;
  std::optional<QPointF> originToShow(const Thing &thing, const QRectF &visible) const override;

protected:
  double rowsRight() const override { return listingWidth_; }

private:
  QRectF laneRect(std::size_t group, std::size_t lane) const;
  QRectF barRect(const QRectF &lane, const Bar &bar) const;
  void paintGroup(const PaintContext &context, std::size_t index) const;

  std::vector<LaneGroup> groups_;
  std::vector<QRectF> places_; ///< Of the groups, less their headings.
  mutable std::mutex mutex_;   ///< For filling any lane.
  double laneWidth_ = 0;
  double listingWidth_;
  double right_ = 0;
};

} // namespace cglens::views
