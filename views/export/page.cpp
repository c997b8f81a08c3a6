#include "views/export/page.h"

namespace cglens::views {
namespace {

constexpr double Margin = 20;
constexpr double BareMargin = 2;
constexpr double SmallestWidth = 680;
constexpr double ProseHeight = 20;

constexpr double Gutter = 16;

} // namespace

Page::Page(const Snapshot &snapshot)
    : snapshot_(snapshot), theme_(*snapshot.theme), legend_(snapshot.legend),
      margin_(snapshot.bare ? BareMargin : Margin) {
  if (snapshot.before)
    addPanel(*snapshot.before, "Before");
  addPanel(snapshot, snapshot.before ? "After" : "");
  width_ -= Gutter;
  if (snapshot.bare) {
    theme_.canvas = theme_.surface;
    cutLegendDown();
  } else {
    width_ = std::max(SmallestWidth, width_);
  }
  addCaptions();
  top_ = margin_ + ProseHeight * static_cast<double>(captions_.size() + panels_.size() - 1) +
         (captions_.empty() ? 0 : 12);
}

void Page::addCaptions() {
  std::vector<Caption> paragraphs;
  if (!snapshot_.bare) {
    paragraphs = {{snapshot_.title, font::prose(17, true), theme_.text},
                  {snapshot_.provenance, font::prose(12), theme_.dim},
                  {snapshot_.summary, font::prose(13), theme_.text}};
    for (const QString &remark : snapshot_.remarks)
      paragraphs.push_back({remark, font::prose(13), theme_.amber});
  }
  paragraphs.push_back({snapshot_.message, font::prose(13), theme_.dim});
  if (!snapshot_.message.isEmpty())
    width_ = std::max(SmallestWidth, width_);
  for (const auto &[text, face, colour] : paragraphs)
    for (const QString &line : font::wrapped(text, face, std::min(width_, 1100.0)))
      captions_.push_back({line, face, colour});
}

void Page::cutLegendDown() {
  constexpr double Narrowest = 260;
  std::vector<LegendSample> painted;
  QImage nowhere(1, 1, QImage::Format_RGB32);
  QPainter painter(&nowhere);
  for (const Panel &panel : panels_)
    if (panel.snapshot->picture)
      panel.snapshot->picture->paint(
          {painter, theme_, snapshot_.highlight, panel.area, 1, {}, &painted});
  legend_ = neededOf(std::move(legend_), painted);
  for (const QString &caution : snapshot_.cautions)
    for (const QString &line : font::wrapped(caution, font::label(), std::max(width_, Narrowest)))
      legend_.push_back({{}, line});
  for (const LegendEntry &entry : legend_)
    width_ = std::max(width_, widthOf(entry));
}

void Page::addPanel(const Snapshot &snapshot, const QString &label) {
  Panel &panel = panels_.emplace_back(Panel{.snapshot = &snapshot, .label = label});
  if (snapshot.picture) {
    panel.area = snapshot.crop.value_or(snapshot.picture->bounds());
    panel.notes = {*snapshot.picture, snapshot.annotations, panel.area};
    panel.bounds = panel.area | panel.notes.bounds();
  } else if (!label.isEmpty()) {
    panel.label += ": nothing to show";
    panel.bounds.setWidth(200);
  }
  width_ += panel.bounds.width() + Gutter;
  height_ = std::max(height_, panel.bounds.height());
}

QSize Page::size() const {
  return QSizeF(width_ + 2 * margin_, legendTop() + heightOf(legend_, width_) + margin_).toSize();
}

void Page::growTo(QSize size) {
  width_ = size.width() - 2 * margin_;
  height_ += size.height() - this->size().height();
}

void Page::paintPanel(const PaintContext &page, const Panel &panel, const QRectF &place) const {
  const Picture *picture = panel.snapshot->picture.get();
  if (picture != nullptr) {
    const bool document = picture->isDocument();
    if (!document && !snapshot_.bare)
      page.box(place, 8, page.theme.canvas);
    page.painter.save();
    page.painter.translate(place.topLeft() +
                           QPointF(document ? 0 : (place.width() - panel.bounds.width()) / 2, 0) -
                           panel.bounds.topLeft());
    const PaintContext context{page.painter, page.theme, page.highlight, panel.area, page.scale};
    picture->paint(context);
    // A Drawing has no clipping, so what spills over a crop is painted out.
    if (panel.snapshot->crop)
      for (const double top : {panel.area.top() - size().height(), panel.area.bottom()})
        page.painter.fillRect(QRectF(panel.area.left(), top, panel.area.width(), size().height()),
                              page.theme.surface);
    panel.notes.paint(context);
    page.painter.restore();
  }
  if (!panel.label.isEmpty())
    page.text(place.topLeft() - QPointF(0, 7), panel.label, font::prose(13, true), page.theme.dim);
}

void Page::paint(QPainter &painter, double detail) const {
  const Theme &theme = theme_;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(QRect({}, size()), theme.surface);
  const PaintContext context{painter, theme, snapshot_.highlight, {}, detail};
  double spare = width_ + Gutter;
  for (const Panel &panel : panels_)
    spare -= panel.bounds.width() + Gutter;
  double left = margin_;
  for (const Panel &panel : panels_) {
    const double width = panel.bounds.width() + spare / static_cast<double>(panels_.size());
    paintPanel(context, panel, {left, top_, width, height_});
    left += width + Gutter;
  }
  QPointF pen(margin_, margin_ + 14);
  for (const Caption &caption : captions_) {
    context.text(pen, caption.text, caption.face, caption.colour);
    pen.ry() += ProseHeight;
  }
  paintLegend(context, legend_, {margin_, legendTop(), width_, 0});
}

} // namespace cglens::views
