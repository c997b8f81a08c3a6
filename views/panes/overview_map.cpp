#include "views/panes/overview_map.h"

namespace cglens::views {
namespace {

constexpr std::size_t FewestCards = 16;
constexpr int Inset = 7;
constexpr int RulerRoom = 16;

QColor colourOn(const PaintContext &context, const OverviewMap::Entry &entry, float strength) {
  return context.isHighlighted(entry.thing) || context.isHighlighted(entry.shadedBy)
             ? context.theme.accent
         : entry.mark != Mark::None ? colourOf(entry.mark, context.theme)
                                    : context.theme.tint(context.theme.dim, strength);
}

} // namespace

OverviewMap::OverviewMap(Session &session, Canvas &canvas)
    : QWidget(&canvas), session_(session), canvas_(canvas) {
  setAccessibleName("Overview map");
  setCursor(Qt::PointingHandCursor);
  hide();
  connect(&canvas, &Canvas::viewMoved, this, &OverviewMap::followCanvas);
  connect(&session, &Session::selectionChanged, this, qOverload<>(&QWidget::update));
}

void OverviewMap::setGraph(std::shared_ptr<const GraphPicture> picture, std::vector<Entry> whole) {
  whole_ = std::move(whole);
  picture_ = whole_.size() >= FewestCards ? std::move(picture) : nullptr;
  setVisible(picture_ != nullptr);
  if (picture_)
    setToolTip(hasRuler() ? "The blocks that are drawn. The ruler is the whole function, in order. "
                            "Click to go to a block."
                          : "The whole function. Click to go to a block.");
  followCanvas();
}

void OverviewMap::followCanvas() {
  if (!picture_)
    return;
  const QRectF bounds = picture_->bounds();
  const QSizeF room(std::clamp(canvas_.width() / 6, 60, 150),
                    std::clamp(canvas_.height() / 3, 60, 260));
  const QSizeF drawn = bounds.size().scaled(room, Qt::KeepAspectRatio);
  const QSizeF inner = drawn.expandedTo({24, hasRuler() ? std::min(room.height(), 110.0) : 24});
  const double scale = drawn.width() / bounds.width();
  toMap_ = QTransform::fromTranslate(-bounds.center().x(), -bounds.center().y()) *
           QTransform::fromScale(scale, scale) *
           QTransform::fromTranslate(Inset + inner.width() / 2, Inset + inner.height() / 2);
  const QSize outer = inner.toSize() + QSize(2 * Inset + (hasRuler() ? RulerRoom : 0), 2 * Inset);
  setGeometry({QPoint(canvas_.width() - outer.width() - Inset, Inset), outer});
  update();
}

QRectF OverviewMap::ruler() const {
  return QRectF(width() - Inset - 9, Inset, 9, height() - 2 * Inset);
}

QPointF OverviewMap::pointOnRuler(std::size_t index) const {
  return {ruler().center().x(), ruler().top() + ruler().height() *
                                                    (static_cast<double>(index) + 0.5) /
                                                    static_cast<double>(whole_.size())};
}

std::optional<QPointF> OverviewMap::placeOf(const Thing &thing) const {
  const auto entry = std::ranges::find(whole_, thing, &Entry::thing);
  if (!picture_ || entry == whole_.end())
    return std::nullopt;
  const auto box = picture_->rectOf(thing);
  return box ? toMap_.map(box->center())
             : pointOnRuler(static_cast<std::size_t>(entry - whole_.begin()));
}

void OverviewMap::paintRuler(const PaintContext &context) const {
  context.box(ruler(), 2, context.theme.band);
  std::set<Thing> drawn;
  for (const Card &card : picture_->graph().cards)
    drawn.insert(card.thing);
  const double tall = std::max(1.5, ruler().height() / static_cast<double>(whole_.size()));
  for (const bool notable : {false, true})
    for (std::size_t index = 0; index < whole_.size(); ++index)
      if (const Entry &entry = whole_[index];
          notable ? entry.mark != Mark::None || context.isHighlighted(entry.thing)
                  : drawn.contains(entry.thing))
        context.painter.fillRect(
            QRectF(ruler().left(), pointOnRuler(index).y() - tall / 2, ruler().width(), tall),
            colourOn(context, entry, 0.7F));
}

void OverviewMap::paintEvent(QPaintEvent *) {
  if (!picture_)
    return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const Theme &theme = session_.theme();
  const PaintContext context{painter, theme, session_.highlight()};
  context.box(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, theme.surface, QPen(theme.border));

  const Graph &graph = picture_->graph();
  for (const QRectF &frame : picture_->frames())
    context.box(toMap_.mapRect(frame), 1, theme.tint(theme.teal, 0.1F));
  for (std::size_t index = 0; index < graph.links.size(); ++index)
    if (!graph.links[index].absent)
      painter.strokePath(toMap_.map(picture_->routes()[index].path), QPen(theme.border, 0.6));
  for (std::size_t index = 0; index < graph.cards.size(); ++index)
    if (const Card &card = graph.cards[index]; !card.absent)
      painter.fillRect(toMap_.mapRect(picture_->boxes()[index]).adjusted(-0.3, -0.3, 0.3, 0.3),
                       colourOn(context, {card.thing, card.shadedBy, card.mark}, 0.55F));
  QColor wash = theme.accent;
  wash.setAlphaF(0.1F);
  context.box(toMap_.mapRect(canvas_.visibleRect() & picture_->bounds()), 1.5, wash,
              QPen(theme.accent, 1));
  if (hasRuler())
    paintRuler(context);
}

void OverviewMap::mousePressEvent(QMouseEvent *event) {
  if (!picture_)
    return;
  if (hasRuler() && event->position().x() > ruler().left() - 3) {
    const double share =
        std::clamp((event->position().y() - ruler().top()) / ruler().height(), 0.0, 1.0);
    return session_.select(
        whole_[std::min(whole_.size() - 1,
                        static_cast<std::size_t>(share * static_cast<double>(whole_.size())))]
            .thing);
  }
  const std::vector<Card> &cards = picture_->graph().cards;
  const auto nearest = std::ranges::min_element(cards, {}, [&](const Card &card) {
    const QRectF &box = picture_->boxes()[static_cast<std::size_t>(&card - cards.data())];
    return std::pair(card.absent, (toMap_.map(box.center()) - event->position()).manhattanLength());
  });
  if (nearest != cards.end())
    session_.select(Thing(nearest->thing)); // A copy, as selecting may replace the picture.
}

void OverviewMap::mouseMoveEvent(QMouseEvent *event) { mousePressEvent(event); }

} // namespace cglens::views
