#include "views/canvas/canvas.h"

#include "views/text_size.h"
#include <QApplication>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace cglens::views {
namespace {

constexpr double SmallestScale = 0.01;
constexpr double LargestScale = 4;
constexpr double LargestFit = 1.15;
/// A graph that would have to be smaller than this to fit opens on the step instead.
constexpr double SmallestFit = 0.55;
constexpr double CloseUp = 0.8;

/// How far the span from `start` must move to take in [low, high], or at least its low end.
double shiftToShow(double start, double length, double low, double high) {
  if (low < start)
    return low - start;
  return std::max(0.0, std::min(high - start - length, low - start));
}

/// A line that the edge cuts through cannot be read.
bool isReadableIn(const QRectF &view, const QRectF &rect) {
  return rect.intersects(view) &&
         (rect & view).height() > std::min(rect.height(), font::LineHeight) - 2;
}

} // namespace

Canvas::Canvas(QWidget *parent) : QAbstractScrollArea(parent) {
  setFrameShape(QFrame::NoFrame);
  setMinimumHeight(60);
  progress_.setStartValue(0.0);
  progress_.setEndValue(1.0);
  progress_.setDuration(340);
  progress_.setEasingCurve(QEasingCurve::InOutCubic);
  connect(&progress_, &QVariantAnimation::valueChanged, viewport(), qOverload<>(&QWidget::update));
  connect(&progress_, &QVariantAnimation::finished, this, [this] {
    motion_.reset();
    viewport()->update();
  });
  verticalScrollBar()->setSingleStep(static_cast<int>(font::LineHeight));
  horizontalScrollBar()->setSingleStep(static_cast<int>(font::LineHeight));
  connect(&TextSize::instance(), &TextSize::changed, this, [this](double growth) {
    scale_ *= growth;
    moveTo(origin_);
  });
}

double Canvas::magnification() const { return magnification_ * TextSize::factor(); }

QRectF Canvas::visibleRect() const { return {origin_, QSizeF(viewport()->size()) / scale_}; }

double Canvas::fittingScale() const {
  const QSizeF size = bounds().size();
  return std::clamp(
      std::min(viewport()->width() / size.width(), viewport()->height() / size.height()),
      SmallestScale, LargestFit * magnification());
}

double Canvas::roomScale() const {
  constexpr double Smallest = 0.85;
  const QSizeF room = QSizeF(maximumViewportSize()) / TextSize::factor() - QSizeF(2, 2);
  const double across = (room.width() - 12) / bounds().width();
  return std::clamp(std::min(across, std::max(1.0, room.height() / bounds().height())), Smallest,
                    magnification_) *
         TextSize::factor();
}

void Canvas::setPicture(std::shared_ptr<const Picture> picture, const QString &subject,
                        bool still) {
  // Steps that come faster than a motion lasts are shown at once.
  const bool hurried = std::exchange(motion_, nullptr) != nullptr &&
                       progress_.currentTime() < progress_.duration() / 3;
  const auto former = std::exchange(picture_, std::move(picture));
  const bool continues = std::exchange(subject_, subject) == subject && former;
  const bool sameIds = !std::exchange(disowned_, false);
  message_.clear();
  dragged_.reset();
  findAgain();
  notes_ = {*picture_, annotations_, picture_->bounds()};
  if (!continues) {
    caret_.reset();
    steered_ = false;
    if (!former || !former->isDocument() || !isDocument())
      scale_ = TextSize::factor();
    frame();
    return;
  }
  formerScale_ = scale_;
  formerOrigin_ = origin_;
  keepPlace(*former, sameIds);
  if (!still)
    revealPlace();
  progress_.stop();
  motion_ = hurried ? nullptr : picture_->arriveFrom(*former);
  if (motion_)
    progress_.start();
}

void Canvas::keepPlace(const Picture &former, bool knowsThings) {
  if (!knowsThings)
    return moveTo(origin_);
  if (!isDocument() && !steered_ &&
      (fittingScale() >= SmallestFit * TextSize::factor() ||
       !qFuzzyCompare(scale_, CloseUp * magnification())))
    return frame();

  std::optional<Thing> landmark = former.landmarkIn(visibleRect());
  for (const Thing &thing : highlight_)
    if (const auto rect = former.rectOf(thing); rect && rect->intersects(visibleRect()))
      landmark = thing;
  const auto was = landmark ? former.rectOf(*landmark) : std::nullopt;
  const auto now = landmark ? picture_->rectOf(*landmark) : std::nullopt;
  if (was && now)
    moveTo(origin_ + (isDocument() ? now->topLeft() - was->topLeft()
                                   : QPointF(now->center().x() - was->center().x(),
                                             now->top() - was->top())));
  else if (!isDocument() && !steered_)
    frame();
  else
    moveTo(origin_);
}

void Canvas::revealPlace() {
  if (const auto focus = revealHighlight() || revealNearby() ? std::nullopt : picture_->focus())
    reveal(*focus);
}

void Canvas::setAnnotations(std::vector<Annotation> annotations) {
  annotations_ = std::move(annotations);
  grip_.reset();
  if (!picture_)
    return;
  const QRectF former =
      std::exchange(notes_, {*picture_, annotations_, picture_->bounds()}).bounds();
  if (notes_.bounds() != former && !steered_ && !isDocument())
    frame();
  else
    moveTo(origin_);
}

void Canvas::setMessage(const QString &message) {
  motion_.reset();
  picture_.reset();
  message_ = message;
  dragged_.reset();
  findAgain();
  disowned_ = false;
  moveTo({});
}

void Canvas::setLook(const Theme &theme, Highlight highlight,
                     const std::optional<Thing> &selection) {
  selection_ = selection;
  theme_ = &theme;
  highlight_ = std::move(highlight);
  viewport()->update();
}

void Canvas::frame() {
  const QRectF bounds = this->bounds();
  if (isDocument()) {
    if (magnification_ > 1)
      scale_ = roomScale();
    moveTo(bounds.topLeft());
  } else {
    scale_ = fittingScale() >= SmallestFit * TextSize::factor() ? fittingScale()
                                                                : CloseUp * magnification();
    const QSizeF view = visibleRect().size();
    QPointF centre = bounds.center();
    const auto landmark = picture_->landmarkIn({bounds.center().x(), bounds.top(), 0, 0});
    const auto start = landmark ? picture_->rectOf(*landmark) : std::nullopt;
    const auto selected = selection_ ? picture_->rectOf(*selection_) : std::nullopt;
    const QPointF wanted =
        selected.value_or(picture_->focus().value_or(start.value_or(bounds))).center();
    // Along an axis on which it does not fit, go to the step, but not past the picture's end.
    if (bounds.width() > view.width() + 1)
      centre.rx() = std::clamp(wanted.x(), bounds.left() + view.width() / 2,
                               bounds.right() - view.width() / 2);
    if (bounds.height() > view.height() + 1)
      centre.ry() = std::clamp(wanted.y(), bounds.top() + view.height() / 2,
                               bounds.bottom() - view.height() / 2);
    moveTo(centre - QPointF(view.width(), view.height()) / 2);
  }
  revealPlace();
}

void Canvas::fit() {
  if (!picture_)
    return;
  steered_ = true;
  scale_ = isDocument() ? magnification() : fittingScale();
  moveTo(isDocument() ? origin_ : bounds().center() - (visibleRect().center() - origin_));
}

void Canvas::reveal(const QRectF &rect) {
  QRectF view = visibleRect();
  if (isDocument()) {
    // Well clear of the top, which a picture may cover with a heading.
    if (rect.top() < view.top() + 2 * font::LineHeight || rect.bottom() > view.bottom())
      moveTo({origin_.x(), rect.top() - view.height() / 3});
    if (rect.left() > 0)
      moveTo(origin_ + QPointF(std::max(rect.right() - visibleRect().right(),
                                        std::min(0.0, rect.right() - visibleRect().center().x() -
                                                          view.width() / 4)),
                               0));
    return;
  }
  const QRectF wanted = rect.adjusted(-14, -14, 14, 14);
  if (!wanted.intersects(view)) // It is better seen with what is round it than at the edge.
    moveTo(origin_ + rect.center() - view.center());
  view = visibleRect();
  moveTo(origin_ + QPointF(shiftToShow(view.left(), view.width(), wanted.left(), wanted.right()),
                           shiftToShow(view.top(), view.height(), wanted.top(), wanted.bottom())));
}

bool Canvas::revealHighlight() {
  if (!picture_ || disowned_)
    return false;
  if (const auto origin =
          selection_ ? picture_->originToShow(*selection_, visibleRect()) : std::nullopt) {
    moveTo(*origin);
    return true;
  }
  const auto *operand = selection_ ? std::get_if<OperandId>(&*selection_) : nullptr;
  const std::optional<Thing> own = operand != nullptr ? Thing(operand->instruction) : selection_;
  std::optional<QRectF> topmost;
  for (const Thing &thing : own && picture_->rectOf(*own) ? Highlight{*own} : highlight_)
    if (const auto rect = picture_->rectOf(thing)) {
      if (isReadableIn(visibleRect(), *rect))
        return true;
      if (!topmost || rect->top() < topmost->top())
        topmost = rect;
    }
  if (topmost)
    reveal(*topmost);
  return topmost.has_value();
}

bool Canvas::revealNearby() {
  for (const Thing &thing : nearby_)
    if (const auto rect = picture_ && !disowned_ ? picture_->rectOf(thing) : std::nullopt) {
      reveal(*rect);
      return true;
    }
  return false;
}

void Canvas::zoom(double factor) {
  zoomAbout(isDocument() ? QPoint() : viewport()->rect().center(), factor);
}

void Canvas::zoomAbout(QPointF position, double factor) {
  const QPointF fixed = origin_ + position / scale_;
  scale_ = std::clamp(scale_ * factor, isDocument() ? 0.5 : SmallestScale, LargestScale);
  steered_ = true;
  moveTo(fixed - position / scale_);
}

void Canvas::moveTo(QPointF origin) {
  const QScopedValueRollback<bool> guard(syncing_, true);
  const QRectF bounds = isDocument() ? this->bounds() : QRectF();
  const auto sync = [&](QScrollBar *bar, double &position, double start, double length, int room) {
    bar->setRange(0, std::max(0, static_cast<int>(std::ceil(length * scale_)) - room));
    bar->setPageStep(room);
    bar->setValue(static_cast<int>(std::round((position - start) * scale_)));
    if (isDocument())
      position = start + bar->value() / scale_;
  };
  sync(horizontalScrollBar(), origin.rx(), bounds.left(), bounds.width(), viewport()->width());
  sync(verticalScrollBar(), origin.ry(), bounds.top(), bounds.height(), viewport()->height());
  origin_ = origin;
  viewport()->update();
  Q_EMIT viewMoved();
}

void Canvas::scrollContentsBy(int, int) {
  if (!syncing_ && isDocument())
    moveTo(bounds().topLeft() +
           QPointF(horizontalScrollBar()->value(), verticalScrollBar()->value()) / scale_);
}

void Canvas::paintEvent(QPaintEvent *) {
  QPainter painter(viewport());
  painter.fillRect(viewport()->rect(), isDocument() ? theme_->surface : theme_->canvas);
  if (!picture_) {
    painter.setFont(font::prose(TextSize::scaled(13)));
    painter.setPen(theme_->dim);
    painter.drawText(viewport()->rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     message_);
    return;
  }
  painter.setRenderHint(QPainter::Antialiasing);
  const double progress = motion_ ? progress_.currentValue().toDouble() : 1;
  const double scale = std::lerp(formerScale_, scale_, progress);
  const QPointF origin = origin_ + (formerOrigin_ - origin_) * (1 - progress);
  painter.scale(scale, scale);
  painter.translate(-origin);
  const PaintContext context{
      painter, *theme_, highlight_, {origin, QSizeF(viewport()->size()) / scale}, scale, sought_};
  if (motion_)
    return motion_->paint(context, progress);
  picture_->paint(context);
  notes_.paint(context);
  paintChosenRows(context);
  paintCaret(context);
}

void Canvas::resizeEvent(QResizeEvent *event) {
  const bool refits = magnification_ > 1 && picture_ && !qFuzzyCompare(scale_, roomScale());
  if (picture_ && !steered_ && (!isDocument() || refits))
    return frame();
  const QRectF former(origin_, QSizeF(event->oldSize()) / scale_);
  moveTo(origin_);
  if (!isDocument() || disowned_)
    return;
  std::optional<QRectF> place = picture_->focus();
  for (const Thing &thing : highlight_)
    if (const auto rect = picture_->rectOf(thing); rect && rect->intersects(former))
      place = rect;
  if (place && place->intersects(former) && !isReadableIn(visibleRect(), *place))
    reveal(*place);
}

void Canvas::panBy(QPointF distance) {
  steered_ = true;
  moveTo(origin_ - distance / scale_);
}

} // namespace cglens::views
