#include "views/panes/scrubber.h"

#include "views/terms.h"
#include "views/text_size.h"
#include <QMouseEvent>
#include <QPainter>
#include <QTextDocument>
#include <QToolTip>

namespace cglens::views {

Scrubber::Scrubber(Session &session, const Debugger &debugger)
    : session_(session), debugger_(debugger) {
  setFixedHeight(28 + TextSize::scaled(14));
  setFocusPolicy(Qt::ClickFocus);
  setCursor(Qt::PointingHandCursor);
  setAccessibleName("Scrubber");
  connect(&session, &Session::functionChanged, this, &Scrubber::measure);
  connect(&session, &Session::preferencesChanged, this, [this] {
    background_ = {};
    setFixedHeight(28 + TextSize::scaled(14));
  });
  connect(&debugger, &Debugger::changed, this, [this] {
    background_ = {};
    update();
  });
  connect(&session, &Session::moved, this, qOverload<>(&QWidget::update));
}

void Scrubber::measure() {
  constexpr double IdleWidth = 0.05;
  background_ = {};
  edges_.assign(1, 0);
  if (session_.cursor() == nullptr)
    return;
  const replay::Timeline &timeline = session_.cursor()->timeline();
  for (const replay::StepIndex pass : timeline.children(std::nullopt)) {
    const std::size_t steps = pass - timeline.first(pass) + 1;
    const double each =
        timeline.isIdle(pass) ? IdleWidth : 1 / std::sqrt(static_cast<double>(steps));
    for (std::size_t step = 0; step < steps; ++step)
      edges_.push_back(edges_.back() + each);
  }
  const double total = edges_.back();
  for (double &one : edges_)
    one /= total;
}

QRectF Scrubber::track() const { return {8, 9, width() - 16.0, 14}; }

double Scrubber::edge(std::size_t index) const {
  return track().left() + edges_[index] * track().width();
}

double Scrubber::positionOf(replay::StepIndex step) const {
  return (edge(step) + edge(step + 1)) / 2;
}

replay::StepIndex Scrubber::stepAt(double x) const {
  const auto next = std::upper_bound(edges_.begin() + 1, edges_.end() - 1,
                                     (x - track().left()) / track().width());
  return static_cast<replay::StepIndex>(next - edges_.begin() - 1);
}

// Each kind has a shape of its own: a dot, a square and a triangle.
void Scrubber::paintMarks(QPainter &painter) const {
  const Theme &theme = session_.theme();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.pink);
  for (const Debugger::Stop &stop : debugger_.breakpoints())
    for (const replay::StepIndex step : stop.steps)
      painter.drawEllipse(QPointF(positionOf(step), 4.5), 2.8, 2.8);
  for (const replay::StepIndex step : debugger_.bookmarks())
    painter.fillRect(QRectF(positionOf(step) - 3, 1.5, 6, 6), theme.accent);
  if (debugger_.findings() != nullptr)
    for (const auto &[step, violation, change] : *debugger_.findings()) {
      if (violation.severity == analysis::Severity::Note)
        continue;
      painter.setBrush(violation.severity == analysis::Severity::Code ? theme.red : theme.amber);
      painter.drawPolygon(QPolygonF({{-5, 0}, {5, 0}, {0, 8}}).translated(positionOf(step), 0));
    }
  painter.setRenderHint(QPainter::Antialiasing, false);
}

void Scrubber::paintTrack() {
  const Theme &theme = session_.theme();
  const replay::Timeline &timeline = session_.cursor()->timeline();
  background_ = QPixmap(size() * devicePixelRatio());
  background_.setDevicePixelRatio(devicePixelRatio());
  background_.fill(Qt::transparent);
  QPainter painter(&background_);
  painter.fillRect(track().adjusted(0, 6, 0, -6), theme.border);
  for (replay::StepIndex step = 0; step < timeline.size(); ++step) {
    const double left = std::round(edge(step));
    const double room = std::round(edge(step + 1)) - left;
    if (timeline.isIdle(step) || room == 0)
      continue;
    const double inset = timeline[step].depth == 0 ? 0 : 2;
    painter.fillRect(QRectF(left, track().top() + inset, room > 3 ? room - 1 : room,
                            track().height() - 2 * inset),
                     theme.tint(theme.of(timeline[step]), 0.72F));
  }

  paintMarks(painter);

  // The widest passes are named first, and the rest wherever a name still fits.
  std::vector<replay::StepIndex> passes = timeline.children(std::nullopt);
  std::ranges::sort(passes, std::greater(), [&](replay::StepIndex pass) {
    return std::pair(pass - timeline.first(pass), pass);
  });
  std::vector<QRectF> named;
  const QFont face = font::prose(TextSize::scaled(11));
  painter.setFont(face);
  for (const replay::StepIndex pass : passes) {
    const QString name = qt(timeline.pass(pass).spelling());
    const QRectF place(edge(timeline.first(pass)), track().bottom() + 3,
                       font::widthOf(name, face) + 12, TextSize::scaled(16));
    if (timeline.isIdle(pass) || name.isEmpty() || place.right() > width() ||
        std::ranges::any_of(named, [&](const QRectF &other) { return other.intersects(place); }))
      continue;
    named.push_back(place);
    painter.fillRect(QRectF(std::round(place.left()), track().bottom(), 1, 16), theme.border);
    painter.setPen(theme.dim);
    painter.drawText(place.adjusted(4, 0, 0, 0), Qt::AlignVCenter, name);
  }
}

void Scrubber::paintEvent(QPaintEvent *) {
  if (session_.cursor() == nullptr)
    return;
  if (background_.size() != size() * devicePixelRatio())
    paintTrack();
  QPainter painter(this);
  painter.drawPixmap(0, 0, background_);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(session_.theme().window, 1.5));
  painter.setBrush(session_.theme().text);
  painter.drawRoundedRect(QRectF(positionOf(session_.cursor()->index()) - 3, 3, 6, 26), 3, 3);
}

void Scrubber::mousePressEvent(QMouseEvent *event) {
  if (session_.cursor() != nullptr)
    session_.goTo(stepAt(event->position().x()));
}

void Scrubber::mouseMoveEvent(QMouseEvent *event) {
  if (session_.cursor() != nullptr)
    session_.moveTo(stepAt(event->position().x()));
}

bool Scrubber::event(QEvent *event) {
  if (event->type() != QEvent::ToolTip || session_.cursor() == nullptr)
    return QWidget::event(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const replay::Timeline &timeline = session_.cursor()->timeline();
  const replay::StepIndex step = stepAt(help->x());
  QToolTip::showText(
      help->globalPos(),
      Qt::convertFromPlainText(QString("%1, step %2: %3\n%4")
                                   .arg(qt(timeline.pass(step).spelling()), QString::number(step),
                                        qt(timeline[step].kind()),
                                        explainPass(qt(timeline.pass(step).name)))
                                   .trimmed(),
                               Qt::WhiteSpaceNormal),
      this);
  return true;
}

} // namespace cglens::views
