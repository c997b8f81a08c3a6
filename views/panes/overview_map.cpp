#include "views/panes/overview_map.h"

#include <QMouseEvent>

namespace cglens::views {
namespace {

constexpr std::size_t FewestCards = 16;
constexpr int Width = 96;
constexpr int Inset = 9;

/// The cards of each rank: one below the lowest that leads to it, leaving cycles aside.
std::vector<std::vector<std::size_t>> ranksOf(const Graph &graph) {
  std::vector<std::vector<std::size_t>> next(graph.cards.size());
  for (const Link &link : graph.links)
    next[link.from].push_back(link.to);
  std::vector<std::size_t> finished;
  std::vector<bool> seen(next.size());
  for (std::size_t root = 0; root < next.size(); ++root) {
    std::vector<std::pair<std::size_t, std::size_t>> path;
    const auto visit = [&](std::size_t card) {
      if (!seen[card])
        path.emplace_back(card, 0);
      seen[card] = true;
    };
    for (visit(root); !path.empty();)
      if (auto &[card, taken] = path.back(); taken < next[card].size()) {
        visit(next[card][taken++]);
      } else {
        finished.push_back(card);
        path.pop_back();
      }
  }
  std::vector<std::vector<std::size_t>> ranks;
  std::vector<std::size_t> rank(next.size());
  for (std::size_t index = finished.size(); index-- > 0;) {
    const std::size_t card = finished[index];
    ranks.resize(std::max(ranks.size(), rank[card] + 1));
    ranks[rank[card]].push_back(card);
    for (const std::size_t to : next[card])
      rank[to] = std::max(rank[to], rank[card] + 1);
  }
  return ranks;
}

} // namespace

OverviewMap::OverviewMap(Session &session, Canvas &canvas)
    : QWidget(&canvas), session_(session), canvas_(canvas) {
  setAccessibleName("Overview map");
  setToolTip("The whole function. Click to go to a block.");
  setCursor(Qt::PointingHandCursor);
  hide();
  connect(&canvas, &Canvas::viewMoved, this, &OverviewMap::followCanvas);
  connect(&session, &Session::selectionChanged, this, qOverload<>(&QWidget::update));
}

void OverviewMap::setGraph(const Graph *graph) {
  spots_.clear();
  links_.clear();
  setVisible(graph != nullptr && graph->cards.size() >= FewestCards);
  if (graph == nullptr || isHidden())
    return;
  for (const Card &card : graph->cards)
    spots_.push_back({card.thing, card.shadedBy, card.mark, card.absent});
  for (const Link &link : graph->links)
    if (!link.absent && link.style != LinkStyle::Dominator)
      links_.emplace_back(link.from, link.to);
  const auto ranks = ranksOf(*graph);
  rows_ = ranks.size();
  for (std::size_t row = 0; row < rows_; ++row) {
    const auto count = static_cast<double>(ranks[row].size());
    for (std::size_t column = 0; column < ranks[row].size(); ++column)
      spots_[ranks[row][column]].place = {
          0.5 + (static_cast<double>(column) - (count - 1) / 2) / std::max(count, 5.0),
          (static_cast<double>(row) + 0.5) / static_cast<double>(rows_)};
  }
  followCanvas();
}

void OverviewMap::followCanvas() {
  const int height =
      std::min(canvas_.height() - 2 * Inset, static_cast<int>(rows_) * 10 + 2 * Inset);
  setGeometry(canvas_.width() - Width - Inset, Inset, Width, height);
  update();
}

QPointF OverviewMap::pointOf(const Spot &spot) const {
  return {Inset + spot.place.x() * (width() - 2 * Inset),
          Inset + spot.place.y() * (height() - 2 * Inset)};
}

std::optional<QPointF> OverviewMap::placeOf(const Thing &thing) const {
  const auto spot = std::ranges::find(spots_, thing, &Spot::thing);
  return spot != spots_.end() ? std::optional(pointOf(*spot)) : std::nullopt;
}

void OverviewMap::paintEvent(QPaintEvent *) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const Theme &theme = session_.theme();
  const PaintContext context{painter, theme, session_.highlight()};
  context.box(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, theme.surface, QPen(theme.border));
  painter.setPen(QPen(theme.border, 0.6));
  for (const auto &[from, to] : links_)
    painter.drawLine(pointOf(spots_[from]), pointOf(spots_[to]));

  const double tall = std::clamp(0.6 * height() / static_cast<double>(rows_), 1.2, 5.0);
  for (const bool notable : {false, true})
    for (const Spot &spot : spots_) {
      const bool selected = context.isHighlighted(spot.thing);
      if (spot.absent || notable != (selected || spot.mark != Mark::None))
        continue;
      const auto drawn =
          canvas_.picture() != nullptr ? canvas_.picture()->rectOf(spot.thing) : std::nullopt;
      const bool inView = drawn && drawn->intersects(canvas_.visibleRect());
      QRectF box(0, 0, 9, notable ? 5 : tall);
      box.moveCenter(pointOf(spot));
      if (inView)
        context.box(box.adjusted(-3, -2, 3, 2), 3, theme.tint(theme.accent, 0.28F));
      const bool accented = selected || context.isHighlighted(spot.shadedBy);
      context.box(box, 1,
                  accented  ? theme.accent
                  : notable ? colourOf(spot.mark, theme)
                            : theme.tint(theme.dim, drawn ? 1.0F : 0.45F));
    }
}

void OverviewMap::mousePressEvent(QMouseEvent *event) {
  const auto nearest = std::ranges::min_element(spots_, {}, [&](const Spot &spot) {
    return std::pair(spot.absent, (pointOf(spot) - event->position()).manhattanLength());
  });
  if (nearest != spots_.end())
    session_.select(nearest->thing);
}

void OverviewMap::mouseMoveEvent(QMouseEvent *event) { mousePressEvent(event); }

} // namespace cglens::views
