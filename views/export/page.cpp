#include "views/export/page.h"

namespace cglens::views {
namespace {

constexpr double Margin = 20;
constexpr double SmallestWidth = 680;
constexpr double ProseHeight = 20;

constexpr double Gutter = 16;

} // namespace

Page::Page(const Snapshot &snapshot) : snapshot_(snapshot) {
  if (snapshot.before)
    addPanel(*snapshot.before, "Before");
  addPanel(snapshot, snapshot.before ? "After" : "");
  width_ = std::max(SmallestWidth, width_ - Gutter);

  const Theme &theme = *snapshot.theme;
  std::vector<Caption> paragraphs{{snapshot.title, font::prose(17, true), theme.text},
                                  {snapshot.provenance, font::prose(12), theme.dim},
                                  {snapshot.summary, font::prose(13), theme.text},
                                  {snapshot.message, font::prose(13), theme.dim}};
  for (const QString &remark : snapshot.remarks)
    paragraphs.push_back({"Note: " + remark, font::prose(13), theme.amber});
  for (const auto &[text, face, colour] : paragraphs)
    for (const QString &line : font::wrapped(text, face, std::min(width_, 1100.0)))
      captions_.push_back({line, face, colour});
  top_ = Margin + ProseHeight * static_cast<double>(captions_.size() + panels_.size() - 1) + 12;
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
  return QSizeF(width_ + 2 * Margin, legendTop() + heightOf(snapshot_.legend, width_) + Margin)
      .toSize();
}

void Page::paintPanel(const PaintContext &page, const Panel &panel, const QRectF &place) const {
  const Picture *picture = panel.snapshot->picture.get();
  if (picture != nullptr) {
    const bool document = picture->isDocument();
    if (!document)
      page.box(place, 8, page.theme.canvas);
    page.painter.save();
    page.painter.translate(place.topLeft() +
                           QPointF(document ? 0 : (place.width() - panel.bounds.width()) / 2, 0) -
                           panel.bounds.topLeft());
    const PaintContext context{page.painter, page.theme, page.highlight, panel.area, page.scale};
    picture->paint(context);
    // Qt's SVG has no clipping, so what spills over a crop is painted out.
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
  const Theme &theme = *snapshot_.theme;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(QRect({}, size()), theme.surface);
  const PaintContext context{painter, theme, snapshot_.highlight, {}, detail};
  double spare = width_ + Gutter;
  for (const Panel &panel : panels_)
    spare -= panel.bounds.width() + Gutter;
  double left = Margin;
  for (const Panel &panel : panels_) {
    const double width = panel.bounds.width() + spare / static_cast<double>(panels_.size());
    paintPanel(context, panel, {left, top_, width, height_});
    left += width + Gutter;
  }
  QPointF pen(Margin, Margin + 14);
  for (const Caption &caption : captions_) {
    context.text(pen, caption.text, caption.face, caption.colour);
    pen.ry() += ProseHeight;
  }
  paintLegend(context, snapshot_.legend, {Margin, legendTop(), width_, 0});
}

} // namespace cglens::views
