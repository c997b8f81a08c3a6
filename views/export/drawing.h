// What a paint routine draws, kept as the elements of an SVG. Text becomes outlines, so it looks
// the same wherever it is opened, whatever fonts are there.
#pragma once

#include <QFont>
#include <QHash>
#include <QPainter>
#include <QRawFont>

#include <functional>
#include <vector>

namespace cglens::views {

/// The outline of each glyph, and the glyphs of each run of text, defined once for many drawings.
class GlyphBook {
public:
  struct Run {
    QByteArray id;
    double width = 0;
  };

  Run runOf(const QString &text, const QFont &font);
  /// The contents of a `defs` element.
  const QByteArray &definitions() const { return definitions_; }

private:
  /// Empty for one that has no outline.
  QByteArray glyphOf(const QRawFont &font, quint32 index);

  QHash<std::pair<QString, QString>, Run> runs_;
  QHash<std::pair<QString, quint32>, QByteArray> glyphs_;
  QByteArray definitions_;
};

struct Shape {
  /// Presentation attributes, which are also properties of CSS.
  using Style = std::vector<std::pair<QByteArray, QByteArray>>;

  QByteArray element; ///< Without its angle brackets, and without its style.
  Style style;
  QRectF box;
  // For text.
  QString text;
  QFont font;
  QByteArray place; ///< The attributes that put its origin where it belongs.
  double width = 0;
};

using Drawing = std::vector<Shape>;

Drawing drawingOf(GlyphBook &book, const std::function<void(QPainter &)> &paint);
/// With `searchable`, each run of text is also there as text, unseen, to be found and copied.
QByteArray elementsOf(const Drawing &drawing, bool searchable);

QByteArray svgNumber(double value);
QByteArray svgPath(const QPainterPath &path);

} // namespace cglens::views
