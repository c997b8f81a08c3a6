#include "views/export/drawing.h"

#include <QPaintEngine>
#include <QPainterPath>
#include <QRegularExpression>
#include <QTextLayout>

namespace cglens::views {

namespace {

/// A glyph's outline is kept in whole numbers, at so many to a pixel.
constexpr double GlyphUnits = 40;

QByteArray pointText(QPointF point) { return svgNumber(point.x()) + ' ' + svgNumber(point.y()); }

/// Each point from the one before, which takes half the digits.
QByteArray outlineText(const QPainterPath &path) {
  QByteArray text;
  QPoint pen;
  for (int at = 0; at < path.elementCount(); ++at) {
    const QPainterPath::Element part = path.elementAt(at);
    const QPoint point = QPointF(part).toPoint();
    text += part.isMoveTo() ? 'm' : part.isLineTo() ? 'l' : part.isCurveTo() ? 'c' : ' ';
    text += QByteArray::number(point.x() - pen.x()) + ' ' + QByteArray::number(point.y() - pen.y());
    if (at + 1 == path.elementCount() ||
        path.elementAt(at + 1).type != QPainterPath::CurveToDataElement)
      pen = point;
  }
  return text.replace(" -", "-");
}

void addPaint(Shape::Style &style, const QByteArray &property, const QColor &colour) {
  style.emplace_back(property, colour.name().toLatin1());
  if (colour.alpha() < 255)
    style.emplace_back(property + "-opacity", svgNumber(colour.alphaF()));
}

void addStroke(Shape::Style &style, const QPen &pen, double scale) {
  const double width = pen.isCosmetic() ? std::max(1.0, pen.widthF()) : pen.widthF() * scale;
  addPaint(style, "stroke", pen.color());
  style.emplace_back("stroke-width", svgNumber(width));
  if (pen.capStyle() != Qt::FlatCap)
    style.emplace_back("stroke-linecap", pen.capStyle() == Qt::RoundCap ? "round" : "square");
  if (pen.joinStyle() == Qt::RoundJoin || pen.joinStyle() == Qt::BevelJoin)
    style.emplace_back("stroke-linejoin", pen.joinStyle() == Qt::RoundJoin ? "round" : "bevel");
  QByteArrayList dashes;
  for (const double length : pen.dashPattern())
    dashes << svgNumber(length * width);
  if (!dashes.isEmpty())
    style.emplace_back("stroke-dasharray", dashes.join(','));
}

class Engine : public QPaintEngine {
public:
  Engine(GlyphBook &book, Drawing &drawing)
      : QPaintEngine(AllFeatures), book_(book), drawing_(drawing) {}

  bool begin(QPaintDevice *) override { return true; }
  bool end() override { return true; }
  Type type() const override { return User; }
  void updateState(const QPaintEngineState &) override {} // It is read when it is needed.
  void drawPixmap(const QRectF &, const QPixmap &, const QRectF &) override {
  } // No picture has one.

  void drawPath(const QPainterPath &path) override { add(path, true); }

  using QPaintEngine::drawPolygon;
  void drawPolygon(const QPointF *points, int count, PolygonDrawMode mode) override {
    QPainterPath path;
    path.addPolygon(QList<QPointF>(points, points + count));
    if (mode != PolylineMode)
      path.closeSubpath();
    add(path, mode != PolylineMode);
  }

  void drawTextItem(const QPointF &origin, const QTextItem &item) override {
    if (item.text().trimmed().isEmpty())
      return;
    const GlyphBook::Run run = book_.runOf(item.text(), item.font());
    const QTransform place = QTransform::fromTranslate(origin.x(), origin.y()) * state->transform();
    Shape &shape = drawing_.emplace_back(Shape{
        .box = place.mapRect(QRectF(0, -item.ascent(), run.width, item.ascent() + item.descent())),
        .text = item.text(),
        .font = item.font(),
        .width = run.width});
    shape.place = place.type() <= QTransform::TxTranslate
                      ? "x='" + svgNumber(place.dx()) + "' y='" + svgNumber(place.dy()) + "'"
                      : "transform='matrix(" + pointText({place.m11(), place.m12()}) + ' ' +
                            pointText({place.m21(), place.m22()}) + ' ' +
                            pointText({place.dx(), place.dy()}) + ")'";
    shape.element = "use xlink:href='#" + run.id + "' " + shape.place;
    addPaint(shape.style, "fill", state->pen().color());
  }

private:
  void add(const QPainterPath &own, bool fillable) {
    const bool filled = fillable && state->brush().style() != Qt::NoBrush;
    const bool stroked = state->pen().style() != Qt::NoPen;
    if ((!filled && !stroked) || own.isEmpty())
      return;
    const QPainterPath path = state->transform().map(own);
    Shape &shape = drawing_.emplace_back(
        Shape{.element = "path d='" + svgPath(path) + "'", .box = path.boundingRect()});
    if (filled)
      addPaint(shape.style, "fill", state->brush().color());
    else
      shape.style.emplace_back("fill", "none");
    if (stroked)
      addStroke(shape.style, state->pen(), std::sqrt(std::abs(state->transform().determinant())));
  }

  GlyphBook &book_;
  Drawing &drawing_;
};

class Device : public QPaintDevice {
public:
  explicit Device(Engine &engine) : engine_(&engine) {}
  QPaintEngine *paintEngine() const override { return engine_; }

protected:
  int metric(PaintDeviceMetric which) const override {
    constexpr int Endless = 1 << 24;
    if (which == PdmWidth || which == PdmHeight)
      return Endless;
    return which >= PdmDpiX && which <= PdmPhysicalDpiY ? 96
           : which == PdmDevicePixelRatioScaled         ? static_cast<int>(devicePixelRatioFScale())
                                                        : 1;
  }

private:
  Engine *engine_;
};

QByteArray xmlText(const QString &text) {
  // XML has no way to write a control character.
  static const QRegularExpression Control(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])");
  return text.toHtmlEscaped().replace(Control, "\uFFFD").toUtf8();
}

} // namespace

QByteArray svgNumber(double value) {
  return QByteArray::number(std::round(value * 100) / 100 + 0.0, 'g', 10);
}

QByteArray svgPath(const QPainterPath &path) {
  QByteArray text;
  QPointF start;
  QPointF pen;
  for (int at = 0; at < path.elementCount(); ++at) {
    const QPainterPath::Element part = path.elementAt(at);
    if (part.isMoveTo())
      text += 'M' + pointText(start = part);
    else if (!part.isLineTo())
      text += (part.isCurveTo() ? 'C' : ' ') + pointText(part);
    else if (part.y == pen.y())
      text += 'H' + svgNumber(part.x);
    else if (part.x == pen.x())
      text += 'V' + svgNumber(part.y);
    else
      text += 'L' + pointText(part);
    pen = part;
    if (!part.isMoveTo() && pen == start &&
        (at + 1 == path.elementCount() || path.elementAt(at + 1).isMoveTo()))
      text += 'Z';
  }
  return text;
}

QByteArray GlyphBook::glyphOf(const QRawFont &font, quint32 index) {
  const std::pair key(QString("%1/%2/%3/%4")
                          .arg(font.familyName(), font.styleName())
                          .arg(font.weight())
                          .arg(font.pixelSize()),
                      index);
  if (const auto known = glyphs_.constFind(key); known != glyphs_.constEnd())
    return *known;
  QRawFont large = font; // At its own size the outline would be rounded, and not always alike.
  large.setPixelSize(font.pixelSize() * GlyphUnits);
  const QPainterPath outline = large.pathForGlyph(index);
  const QByteArray id = outline.isEmpty() ? "" : 'g' + QByteArray::number(glyphs_.size(), 36);
  if (!outline.isEmpty())
    definitions_ += "<path id='" + id + "' transform='scale(" + QByteArray::number(1 / GlyphUnits) +
                    ")' d='" + outlineText(outline) + "'/>\n";
  return *glyphs_.insert(key, id);
}

GlyphBook::Run GlyphBook::runOf(const QString &text, const QFont &font) {
  const std::pair key(font.key(), text);
  if (const auto known = runs_.constFind(key); known != runs_.constEnd())
    return *known;
  QTextLayout layout(text, font);
  QTextOption option;
  option.setFlags(QTextOption::IncludeTrailingSpaces);
  layout.setTextOption(option);
  layout.beginLayout();
  const QTextLine line = layout.createLine();
  layout.endLayout();
  const Run run{'r' + QByteArray::number(runs_.size(), 36), line.naturalTextWidth()};
  QByteArray group = "<g id='" + run.id + "'>";
  for (const QGlyphRun &glyphs : line.glyphRuns()) {
    const QList<quint32> indices = glyphs.glyphIndexes();
    const QList<QPointF> positions = glyphs.positions();
    for (qsizetype at = 0; at < indices.size(); ++at)
      if (const QByteArray id = glyphOf(glyphs.rawFont(), indices[at]); !id.isEmpty()) {
        const QByteArray rise = svgNumber(positions[at].y() - line.ascent());
        group += "<use xlink:href='#" + id + "' x='" + svgNumber(positions[at].x()) +
                 (rise == "0" ? "" : "' y='" + rise) + "'/>";
      }
  }
  definitions_ += group + "</g>\n";
  return *runs_.insert(key, run);
}

Drawing drawingOf(GlyphBook &book, const std::function<void(QPainter &)> &paint) {
  Drawing drawing;
  Engine engine(book, drawing);
  Device device(engine);
  QPainter painter(&device);
  paint(painter);
  painter.end();
  return drawing;
}

QByteArray elementsOf(const Drawing &drawing, bool searchable) {
  QByteArray text;
  for (const Shape &shape : drawing) {
    text += '<' + shape.element;
    for (const auto &[property, value] : shape.style)
      text += ' ' + property + "='" + value + "'";
    text += "/>\n";
    if (searchable && !shape.text.isEmpty())
      text += "<text " + shape.place + " font-size='" + QByteArray::number(shape.font.pixelSize()) +
              "' textLength='" + svgNumber(shape.width) +
              "' fill-opacity='0' xml:space='preserve'>" + xmlText(shape.text) + "</text>\n";
  }
  return text;
}

} // namespace cglens::views
