#include "views/registers/columns/register_chart.h"

namespace cglens::views {
namespace {

constexpr double UsualListing = 310;
constexpr double SeekerWidth = 40;
constexpr double PressureWidth = 54;
constexpr double HeadingHeight = 38;
/// From this width on, a column's labels lie flat.
constexpr double WideColumn = 36;
/// What the columns of a bank may take of a small window before they are made narrow.
constexpr double Room = 640;

const QFont &smallFont() {
  thread_local const QFont Font = font::prose(10);
  return Font;
}

void writeCentred(const PaintContext &context, double middle, double baseline, const QString &text,
                  const QFont &face, const QColor &colour) {
  context.text({middle - font::widthOf(text, face) / 2, baseline}, text, face, colour);
}

/// It rides down a long bar to stay in view, and is turned if the bar is narrow.
void paintLabel(const PaintContext &context, const QRectF &bar, const QString &label,
                const QColor &colour) {
  constexpr double LeastHeight = 12;
  const double top = std::max(bar.top(), context.visible.top() + HeadingHeight);
  const double height = std::min(bar.bottom(), context.visible.bottom()) - top;
  const bool flat = font::widthOf(label, smallFont()) <= bar.width() - 2 ||
                    (bar.width() >= WideColumn - 4 && height < 3 * font::LineHeight);
  const QString text = QFontMetricsF(smallFont())
                           .elidedText(label, Qt::ElideRight, flat ? bar.width() - 2 : height - 6);
  if (height < LeastHeight || text.size() < std::min<qsizetype>(label.size(), 3))
    return;
  if (flat)
    return writeCentred(context, bar.center().x(), top + std::min(12.0, height / 2 + 3.5), text,
                        smallFont(), colour);
  context.painter.save();
  context.painter.translate(bar.center().x() - 3.5, top + 4);
  context.painter.rotate(90);
  context.text({}, text, smallFont(), colour);
  context.painter.restore();
}

} // namespace

RegisterChart::RegisterChart(Rows rows, std::optional<std::size_t> focus,
                             std::vector<RegisterBank> banks, std::optional<Seeker> seeker,
                             bool narrow)
    : Sheet(std::move(rows), focus), banks_(std::move(banks)), seeker_(std::move(seeker)),
      listingWidth_(narrow ? listingWidth(0.62 * UsualListing)
                           : std::min(listingWidth(UsualListing), 1.2 * UsualListing)),
      pinnedWidth_(listingWidth_ + (seeker_ ? SeekerWidth : 0)) {
  double left = pinnedWidth_;
  for (const RegisterBank &bank : banks_) {
    const auto count = static_cast<double>(bank.columns.size());
    double pitch = std::clamp(std::floor((narrow ? 300 : Room) / count), 20.0, 44.0);
    for (const RegisterColumn &column : bank.columns)
      pitch = std::max(pitch, font::widthOf(column.name, smallFont()) + 3);
    places_.push_back({left, pitch, left + PressureWidth + pitch * count});
    left = places_.back().right + 10;
  }
}

double RegisterChart::leftOf(std::size_t bank, std::size_t column) const {
  return places_[bank].left + PressureWidth + places_[bank].pitch * static_cast<double>(column);
}

QRectF RegisterChart::boxOf(Reach reach, double left, double width) const {
  return {left + 2, rowRect(0).top() + reach.first * font::LineHeight + 0.5, width - 4,
          (reach.second - reach.first) * font::LineHeight - 1};
}

QRectF RegisterChart::bounds() const {
  return {0, 0, (places_.empty() ? pinnedWidth_ : places_.back().right) + 6,
          Sheet::bounds().height()};
}

std::optional<QRectF> RegisterChart::headingOf(trace::PhysicalRegister reg) const {
  for (std::size_t bank = 0; bank < banks_.size(); ++bank)
    for (std::size_t index = 0; index < banks_[bank].columns.size(); ++index)
      if (banks_[bank].columns[index].reg == reg)
        return QRectF(leftOf(bank, index), 0, places_[bank].pitch, HeadingHeight);
  return std::nullopt;
}

// The limit is at two thirds of the width, so that what goes past it shows.
void RegisterChart::paintPressure(const PaintContext &context, std::size_t bank) const {
  const Theme &theme = context.theme;
  const RegisterBank &own = banks_[bank];
  const double left = places_[bank].left + 2;
  const double limit = (PressureWidth - 6) * 2 / 3;
  const std::size_t end = std::min(own.pressure.size(), rowAt(context.visible.bottom()) + 1);
  for (std::size_t row = std::max(rowAt(context.visible.top()), HeadingRows); row < end; ++row) {
    const std::uint32_t count = own.pressure[row];
    const bool over = count > own.limit;
    const double length =
        std::min(PressureWidth - 6, limit * count / static_cast<double>(own.limit));
    context.painter.fillRect(QRectF(left, rowRect(row).top(), length, font::LineHeight),
                             theme.tint(over ? theme.red : theme.teal, over ? 0.3F : 0.2F));
    if (row == rowAt(context.visible.top() + HeadingHeight + font::LineHeight / 2) ||
        count != own.pressure[row - 1])
      context.text({left + 3, rowRect(row).top() + font::Baseline}, QString::number(count),
                   smallFont(), over ? theme.red : theme.dim);
  }
  if (own.pressure.empty())
    return;
  context.painter.setPen(QPen(theme.dim, 0.8, Qt::DashLine));
  context.painter.drawLine(QLineF(left + limit, context.visible.top(), left + limit,
                                  std::min(context.visible.bottom(), bounds().bottom())));
}

void RegisterChart::paintColumn(const PaintContext &context, const RegisterColumn &column,
                                double left, double width) const {
  using Style = Tenure::Style;
  const Theme &theme = context.theme;
  const QColor hue = theme.ofRegister(column.hue);
  context.painter.fillRect(
      QRectF(left + width / 2 - 0.5, context.visible.top(), 1,
             std::min(context.visible.height(), bounds().bottom() - context.visible.top())),
      theme.band);
  for (const Tenure &one : column.tenures) {
    const QRectF bar = boxOf(one.reach, left, width);
    if (!bar.intersects(context.visible))
      continue;
    const bool fixed = std::get<analysis::Value>(one.thing).kind == analysis::Value::Kind::Physical;
    const QColor colour = one.style == Style::Fixed            ? theme.dim
                          : one.style == Style::Clash && fixed ? theme.violet
                                                               : hue;
    if (one.style == Style::Lost)
      context.shows(LinkStyle::Removed);
    if (one.style == Style::Clash)
      context.box(bar, 3, theme.tint(colour, 0.44F));
    else if (one.style == Style::Lost)
      context.box(bar, 3, theme.tint(theme.red, 0.08F), QPen(theme.red, 1.3, Qt::DotLine));
    else
      context.box(bar, 3, theme.tint(colour, 0.2F), QPen(theme.tint(colour, 0.65F), 1));
  }
  for (const Tenure &one : column.tenures)
    if (const QRectF bar = boxOf(one.reach, left, width);
        one.style != Style::Clash && bar.intersects(context.visible)) {
      if (context.isHighlighted(one.thing))
        context.box(bar, 3, Qt::NoBrush, QPen(theme.accent, 2));
      paintLabel(context, bar, one.label, theme.text);
    }
  context.painter.setPen(QPen(theme.tint(theme.red, 0.75F), 1.2));
  for (auto row = std::ranges::lower_bound(column.clobbers, rowAt(context.visible.top()));
       row != column.clobbers.end() && *row <= rowAt(context.visible.bottom()); ++row) {
    context.shows(&Theme::red);
    const QPointF middle(left + width / 2, rowRect(*row).center().y());
    context.painter.drawLine(middle + QPointF(-3, -3), middle + QPointF(3, 3));
    context.painter.drawLine(middle + QPointF(-3, 3), middle + QPointF(3, -3));
  }
}

void RegisterChart::paintSeeker(const PaintContext &context, const Seeker &seeker) const {
  const Theme &theme = context.theme;
  for (const Reach reach : seeker.reaches)
    if (const QRectF bar =
            boxOf(reach, context.visible.left() + listingWidth_ + 2, SeekerWidth - 4);
        bar.intersects(context.visible)) {
      context.box(bar, 3, theme.accent,
                  context.isHighlighted(seeker.thing) ? QPen(theme.text, 1.5) : Qt::NoPen);
      context.shows(&Theme::accent);
      paintLabel(context, bar, seeker.label, theme.surface);
    }
}

void RegisterChart::paintHeading(const PaintContext &context) const {
  const Theme &theme = context.theme;
  const QRectF &view = context.visible;
  context.painter.fillRect(QRectF(view.topLeft(), QSizeF(view.width(), HeadingHeight)),
                           theme.surface);
  context.painter.fillRect(QRectF(view.left(), view.top() + HeadingHeight, view.width(), 1),
                           theme.border);
  if (seeker_) {
    const QString text = QFontMetricsF(font::boldLabel())
                             .elidedText(seeker_->tooltip, Qt::ElideRight, pinnedWidth_ - 16);
    context.text(
        {view.left() + pinnedWidth_ - 6 - font::widthOf(text, font::boldLabel()), view.top() + 30},
        text, font::boldLabel(), theme.accent);
  }
  for (std::size_t bank = 0; bank < banks_.size(); ++bank) {
    const RegisterBank &own = banks_[bank];
    if (const double left = places_[bank].left; left >= view.left() + pinnedWidth_) {
      context.text(
          {left + 2, view.top() + 14},
          QFontMetricsF(smallFont()).elidedText(own.name, Qt::ElideRight, PressureWidth - 3),
          smallFont(), theme.dim);
      context.text({left + 2, view.top() + 30}, QString("limit %1").arg(own.limit), smallFont(),
                   theme.dim);
    }
    for (std::size_t index = 0; index < own.columns.size(); ++index) {
      const RegisterColumn &column = own.columns[index];
      const double middle = leftOf(bank, index) + places_[bank].pitch / 2;
      if (leftOf(bank, index) < view.left() + pinnedWidth_ || leftOf(bank, index) > view.right())
        continue;
      writeCentred(context, middle, view.top() + 14, column.name, smallFont(),
                   theme.ofRegister(column.hue));
      if (column.sign.isEmpty())
        continue;
      const QColor colour = theme.*column.signColour;
      context.shows(column.signColour);
      context.box({middle - 8, view.top() + 19, 16, 15}, 7.5,
                  column.chosen ? colour : theme.tint(colour, 0.16F));
      writeCentred(context, middle, view.top() + 30, column.sign, smallFont(),
                   column.chosen ? theme.surface : colour);
    }
  }
}

void RegisterChart::paint(const PaintContext &context) const {
  const Theme &theme = context.theme;
  const QRectF &view = context.visible;
  const double edge = view.left() + listingWidth_;
  const double pinned = view.left() + pinnedWidth_;
  for (std::size_t row = rowAt(view.top()); row < std::min(rows().size(), rowAt(view.bottom()) + 1);
       ++row)
    if (const bool lit = context.isHighlighted(rows()[row].line.thing); lit || rows()[row].heading)
      context.painter.fillRect(
          QRectF(edge, rowRect(row).top(), view.right() - edge, font::LineHeight),
          lit ? theme.tint(theme.accent, 0.18F) : theme.band);
  paintRows(context, view.left(), edge);
  context.painter.fillRect(QRectF(edge, view.top(), 1, view.height()), theme.border);
  // What is partly under the listing is left out, which needs no clipping in an export.
  for (std::size_t bank = 0; bank < banks_.size(); ++bank) {
    if (places_[bank].left >= pinned)
      paintPressure(context, bank);
    for (std::size_t index = 0; index < banks_[bank].columns.size(); ++index)
      if (const double left = leftOf(bank, index); left >= pinned && left < view.right())
        paintColumn(context, banks_[bank].columns[index], left, places_[bank].pitch);
  }
  if (seeker_ && !places_.empty()) {
    QColor wash = theme.accent;
    wash.setAlphaF(0.08F);
    for (const Reach reach : seeker_->reaches)
      if (const QRectF band = boxOf(reach, pinned - 6, places_.front().right - pinned + 8);
          band.width() > 0 && band.intersects(view))
        context.box(band, 0, wash, QPen(theme.tint(theme.accent, 0.6F), 0.8));
    paintSeeker(context, *seeker_);
  }
  paintHeading(context);
}

Hit RegisterChart::hitAt(QPointF point, const QRectF &visible) const {
  const bool inHeading = point.y() < visible.top() + HeadingHeight;
  if (point.x() < visible.left() + pinnedWidth_) {
    if (seeker_ && !seeker_->tooltip.isEmpty() &&
        (inHeading || point.x() >= visible.left() + listingWidth_))
      return {seeker_->thing, seeker_->tooltip};
    return inHeading ? Hit() : hitInRows(point, visible.left(), visible.left() + listingWidth_);
  }
  for (std::size_t bank = 0; bank < banks_.size(); ++bank) {
    const RegisterBank &own = banks_[bank];
    if (point.x() < places_[bank].left || point.x() >= places_[bank].right)
      continue;
    if (const std::size_t row = rowAt(point.y()); point.x() < leftOf(bank, 0))
      return {{},
              inHeading || row >= own.pressure.size()
                  ? QString("%1 can allocate %2 registers").arg(own.name).arg(own.limit)
                  : QString("%1 of %2 are needed after this line, as cglens counts them")
                        .arg(own.pressure[row])
                        .arg(own.limit)};
    const RegisterColumn &column =
        own.columns[static_cast<std::size_t>((point.x() - leftOf(bank, 0)) / places_[bank].pitch)];
    const Thing reg = analysis::Value{analysis::Value::Kind::Physical, column.reg};
    if (inHeading)
      return {column.overlap ? Thing(column.overlap) : reg,
              column.verdict.isEmpty() ? column.name : column.verdict};
    for (const Tenure &one : column.tenures)
      if (const QRectF bar = boxOf(one.reach, 0, 0);
          point.y() >= bar.top() && point.y() < bar.bottom())
        return {one.thing, one.tooltip};
  }
  return {};
}

std::optional<QRectF> RegisterChart::rectOf(const Thing &thing) const {
  if (!std::holds_alternative<analysis::Value>(thing))
    return Sheet::rectOf(thing);
  for (std::size_t bank = 0; bank < banks_.size(); ++bank)
    for (std::size_t index = 0; index < banks_[bank].columns.size(); ++index)
      for (const Tenure &one : banks_[bank].columns[index].tenures)
        if (one.thing == thing)
          return boxOf(one.reach, leftOf(bank, index), places_[bank].pitch);
  if (seeker_ && seeker_->thing == thing && !seeker_->reaches.empty())
    return boxOf(seeker_->reaches.front(), pinnedWidth_, SeekerWidth);
  return std::nullopt;
}

std::optional<QPointF> RegisterChart::originToShow(const Thing &thing,
                                                   const QRectF &visible) const {
  const std::optional<QRectF> bar =
      std::holds_alternative<analysis::Value>(thing) ? rectOf(thing) : std::nullopt;
  if (!bar)
    return std::nullopt;
  return originToShowLane(bar->adjusted(-2, 0, 2, 0), bar->top(), {pinnedWidth_, HeadingHeight},
                          visible);
}

} // namespace cglens::views
