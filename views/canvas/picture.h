// Something that can be painted. The screen and every export use the same `paint`.
#pragma once

#include "views/canvas/legend_sample.h"
#include "views/thing.h"

#include <QPainter>

#include <QPainterPath>
#include <memory>
#include <optional>

namespace cglens::views {

struct PaintContext {
  QPainter &painter;
  const Theme &theme;
  const Highlight &highlight;
  QRectF visible; ///< What lies outside need not be painted.
  double scale = 1;
  QString sought; ///< Lit wherever a line has it.
  std::vector<LegendSample> *painted = nullptr;

  /// Tells whoever cuts a legend down to the picture that this is in it.
  void shows(LegendSample sample) const {
    if (painted != nullptr && std::ranges::count(*painted, sample) == 0)
      painted->push_back(sample);
  }
  bool isHighlighted(const std::optional<Thing> &thing) const {
    return thing && highlight.contains(*thing);
  }
  void text(QPointF baseline, const QString &text, const QFont &font, const QColor &colour) const {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(baseline, text);
  }
  void box(const QRectF &rect, double radius, const QBrush &fill,
           const QPen &pen = Qt::NoPen) const {
    painter.setPen(pen);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect, radius, radius);
  }
};

/// A word of a line, which may be a register.
struct RegisterWord {
  QString text;
  bool isResult = false; ///< It stands before an equals sign.
};

struct Hit {
  std::optional<Thing> thing;
  QString tooltip;                 ///< Plain text.
  std::optional<std::size_t> step; ///< Where a click leads.
  RegisterWord word;
};

/// How one picture turns into the next.
class Motion {
public:
  Motion() = default;
  Motion(const Motion &) = delete;
  Motion &operator=(const Motion &) = delete;
  virtual ~Motion() = default;

  /// `progress` runs from 0 to 1.
  virtual void paint(const PaintContext &context, double progress) const = 0;
};

class Picture {
public:
  Picture() = default;
  Picture(const Picture &) = delete;
  Picture &operator=(const Picture &) = delete;
  virtual ~Picture() = default;

  virtual QRectF bounds() const = 0;
  virtual void paint(const PaintContext &context) const = 0;
  /// `visible` places the parts that stay put while the rest scrolls.
  virtual Hit hitAt(QPointF point, const QRectF &visible) const = 0;
  virtual std::optional<QRectF> rectOf(const Thing &thing) const = 0;
  /// The curve of an edge. Empty for anything else.
  virtual QPainterPath curveOf(const Thing &) const { return {}; }
  /// True if something drawn there would hide a box, its text or a mark.
  virtual bool covers(const QRectF &rect) const { return rect.intersects(bounds()); }
  /// True if a line of it runs through there.
  virtual bool crosses(const QRectF &) const { return false; }
  /// The part of a thing's rectangle that has something in it.
  virtual QRectF inkIn(const QRectF &rect) const { return rect; }
  /// The top and bottom of a thing, with all that belongs to it.
  virtual std::optional<QRectF> extentOf(const Thing &thing) const { return rectOf(thing); }
  /// Where `visible` must move to show the thing, if there is more to that than its rectangle.
  virtual std::optional<QPointF> originToShow(const Thing &, const QRectF & /*visible*/) const {
    return std::nullopt;
  }
  /// The lines that have the text, whatever its case, in order.
  virtual std::vector<QRectF> find(const QString &) const { return {}; }
  /// Does the slow part of the first `find` ahead of it, on any thread.
  virtual void makeAllText() const {}
  /// Of a document: the rows that `rect` touches, or with no rect those that are highlighted, or
  /// else all.
  virtual QString textIn(const std::optional<QRectF> &, const Highlight &) const { return {}; }
  /// What the step is about.
  virtual std::optional<QRectF> focus() const = 0;
  /// A document scrolls from its top left corner; a graph floats, and is zoomed by the wheel.
  virtual bool isDocument() const = 0;
  /// The thing that should keep its place on screen when this picture gives way to the next.
  virtual std::optional<Thing> landmarkIn(const QRectF &visible) const = 0;
  /// Null if it just takes the place of `former`. This picture must outlive the result.
  virtual std::unique_ptr<Motion> arriveFrom(const Picture &) const { return nullptr; }
};

} // namespace cglens::views
