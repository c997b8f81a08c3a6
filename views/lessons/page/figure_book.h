// The pictures of a lesson's page, each kept once, with the glyphs, styles and texts that they
// share.
//
// A picture is painted in both themes. The two differ only in style, so each shape is written once,
// with a class that has both.
#pragma once

#include "engine/layout/geometry.h"
#include "views/export/drawing.h"
#include "views/lessons/staging.h"

#include <QJsonArray>

namespace cglens::views {

using Solver = std::function<layout::Geometry(layout::Problem)>;

struct FigureOrder {
  Sight sight;
  SceneOptions options;
  std::vector<Annotation> annotations;
  /// A large picture is cut down, but not so far that it loses all of these. It is not centred on
  /// them, which would give an answer away.
  Highlight needed;
  bool asks = false; ///< Then a thing does not lead to its line of the source.
};

struct Figure {
  qsizetype index = 0;
  std::map<QString, Thing> things; ///< Those that can be clicked, by their names.
};

class FigureBook {
public:
  explicit FigureBook(Solver solve) : solve_(std::move(solve)) {}

  /// Throws ExportError if a layout fails.
  Figure add(const replay::Cursor &cursor, const FigureOrder &order);

  const QJsonArray &figures() const { return figures_; }
  QJsonArray tips() const { return QJsonArray::fromStringList(tips_); }
  const QByteArray &glyphs() const { return glyphs_.definitions(); }
  /// CSS, in which a dark page has the class "dark".
  const QByteArray &styles() const { return styles_; }

private:
  using Paint = std::function<void(QPainter &, const Theme &)>;

  std::shared_ptr<const Picture> pictureOf(Scene &scene, const FigureOrder &order) const;
  QString markupOf(const Paint &paint);
  QJsonArray legendOf(const Legend &legend);
  qsizetype tipOf(const QString &text);

  Solver solve_;
  GlyphBook glyphs_;
  QJsonArray figures_;
  QHash<QByteArray, qsizetype> known_;
  QStringList tips_;
  QHash<QString, qsizetype> knownTips_;
  std::map<std::pair<Shape::Style, Shape::Style>, QByteArray> classes_;
  QByteArray styles_;
};

} // namespace cglens::views
