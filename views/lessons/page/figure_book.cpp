#include "views/lessons/page/figure_book.h"

#include "views/canvas/graph_picture.h"
#include "views/export/formats.h"
#include "views/lessons/page/hot_spots.h"
#include "views/source/source_text.h"
#include "views/terms.h"
#include "views/thing_names.h"

#include <QJsonDocument>

namespace cglens::views {

namespace {

constexpr std::size_t UsualCards = 48;
constexpr double UsualHeight = 120 * font::LineHeight;

QJsonArray rectJson(const QRectF &rect) {
  return {qRound(rect.x()), qRound(rect.y()), qRound(rect.width()), qRound(rect.height())};
}

QByteArray declarationsOf(const Shape::Style &style) {
  QByteArray text;
  for (const auto &[property, value] : style)
    text += property + ':' + value + ';';
  return text;
}

/// What has a tick, or is selected, or else what the step is about.
std::optional<QRectF> placeIn(const Picture &picture, const FigureOrder &order) {
  QRectF place;
  for (const Annotation &one : order.annotations)
    if (one.verdict)
      place = picture.rectOf(one.on).value_or(place);
  for (const Thing &thing : order.options.highlight)
    if (const auto rect = picture.rectOf(thing); rect && place.isNull())
      place = *rect;
  return place.isNull() ? picture.focus() : place;
}

QRectF areaOf(const Picture &picture, const FigureOrder &order) {
  const QRectF all = picture.bounds();
  const double middle = placeIn(picture, order).value_or(QRectF()).top();
  for (int times = 1; picture.isDocument() && times * UsualHeight < all.height(); times *= 2) {
    const double height = times * UsualHeight;
    const QRectF area(all.left(), std::clamp(middle - height / 3, all.top(), all.bottom() - height),
                      all.width(), height);
    if (order.needed.empty() || std::ranges::any_of(order.needed, [&](const Thing &thing) {
          return area.adjusted(0, 3 * font::LineHeight, 0, -font::LineHeight)
              .intersects(picture.rectOf(thing).value_or(QRectF()));
        }))
      return area;
  }
  return all;
}

} // namespace

std::shared_ptr<const Picture> FigureBook::pictureOf(Scene &scene, const FigureOrder &order) const {
  if (const auto *finished = std::get_if<std::shared_ptr<const Picture>>(&scene.content))
    return *finished;
  const auto *graph = std::get_if<Graph>(&scene.content);
  if (graph == nullptr || graph->cards.empty())
    return nullptr;
  std::size_t limit = UsualCards;
  while (limit < graph->cards.size() && !order.needed.empty() &&
         selectedPart(neighbourhood(*graph, limit, order.options.highlight), order.needed)
             .cards.empty())
    limit *= 2;
  narrow(scene, limit, order.options.highlight);
  const layout::Geometry geometry = solve_(problemOf(*graph));
  if (!geometry.error.empty())
    throw ExportError(geometry.error);
  return std::make_shared<GraphPicture>(*graph, geometry);
}

QString FigureBook::markupOf(const Paint &paint) {
  const Drawing light = drawingOf(glyphs_, [&](QPainter &on) { paint(on, Theme::light()); });
  const Drawing dark = drawingOf(glyphs_, [&](QPainter &on) { paint(on, Theme::dark()); });
  if (!std::ranges::equal(light, dark, {}, &Shape::element, &Shape::element))
    throw std::logic_error("a picture has other shapes in the dark theme");
  QByteArray text;
  for (std::size_t index = 0; index < light.size(); ++index) {
    const auto [known, isNew] = classes_.try_emplace({light[index].style, dark[index].style},
                                                     's' + QByteArray::number(classes_.size()));
    if (isNew)
      styles_ += '.' + known->second + '{' + declarationsOf(light[index].style) + "}.dark ." +
                 known->second + '{' + declarationsOf(dark[index].style) + "}\n";
    text += '<' + light[index].element + " class='" + known->second + "'/>";
  }
  return QString::fromLatin1(text.replace("xlink:", ""));
}

qsizetype FigureBook::tipOf(const QString &text) {
  if (!knownTips_.contains(text)) {
    knownTips_.insert(text, tips_.size());
    tips_ << text;
  }
  return knownTips_.value(text);
}

QJsonArray FigureBook::legendOf(const Legend &legend) {
  QJsonArray entries;
  for (const LegendEntry &entry : legend)
    entries << QJsonObject{{"words", entry.meaning},
                           {"tip", tipOf(explainTermAt(entry.meaning, 0))},
                           {"width", qCeil(widthOf(entry))},
                           {"svg", markupOf([&](QPainter &painter, const Theme &theme) {
                              paintLegend({painter, theme, {}}, {entry}, {});
                            })}};
  return entries;
}

Figure FigureBook::add(const replay::Cursor &cursor, const FigureOrder &order) {
  SceneOptions options = order.options;
  options.mode = order.sight.mode;
  Scene scene = sceneOf(order.sight.view, cursor, options);
  const std::shared_ptr<const Picture> picture = pictureOf(scene, order);
  QJsonObject json{{"title", infoOf(order.sight.view).title}, {"caveat", scene.caveat}};
  Figure figure;
  if (picture) {
    const QRectF area = areaOf(*picture, order);
    const NoteLayer notes(*picture, order.annotations, area);
    std::vector<LegendSample> painted;
    const auto paint = [&](QPainter &painter, const Theme &theme) {
      const PaintContext context{painter, theme, options.highlight, area, 1, {}, &painted};
      picture->paint(context);
      notes.paint(context);
    };
    json["svg"] = markupOf(paint);
    const Drawing drawing = drawingOf(glyphs_, [&](QPainter &on) { paint(on, Theme::light()); });
    QJsonArray spots;
    const SourceText &source = cursor.timeline().derived<SourceText>();
    for (const HotSpot &spot : hotSpotsOf(*picture, area, drawing, thingsAt(cursor))) {
      const QString name = spot.thing ? nameOf(*spot.thing, cursor) : QString();
      if (spot.thing && !name.isEmpty())
        figure.things.emplace(name, *spot.thing);
      const std::uint32_t line =
          spot.thing && !order.asks ? source.lineOf(*spot.thing, cursor.state()) : 0;
      spots << QJsonArray{spot.curve.isEmpty() ? QJsonValue(rectJson(spot.rect))
                                               : QString::fromLatin1(svgPath(spot.curve)),
                          name, tipOf(spot.tooltip), static_cast<int>(line)};
    }
    json["spots"] = spots;
    json["box"] = rectJson((area | notes.bounds()).adjusted(0, 0, 16, 0));
    json["document"] = picture->isDocument();
    if (const std::optional<QRectF> place = placeIn(*picture, order))
      json["focus"] = rectJson(*place);
    json["legend"] = legendOf(neededOf(scene.legend, painted));
    if (area != picture->bounds())
      scene.heading += " · a part";
  } else if (const auto *message = std::get_if<QString>(&scene.content)) {
    json["message"] = *message;
  }
  json["heading"] = scene.heading;

  const QByteArray key = QJsonDocument(json).toJson(QJsonDocument::Compact);
  if (!known_.contains(key)) {
    known_.insert(key, figures_.size());
    figures_ << json;
  }
  figure.index = known_.value(key);
  return figure;
}

} // namespace cglens::views
