#include "views/export/page.h"

namespace cglens::views {
namespace {

constexpr double Margin = 20;
constexpr double SmallestWidth = 680;
constexpr double ProseHeight = 20;

QStringList wrapped(const QString &text, const QFont &face, double width) {
  QStringList lines;
  for (const QString &word : text.simplified().split(' ', Qt::SkipEmptyParts))
    if (lines.isEmpty() || font::widthOf(lines.back() + ' ' + word, face) > width)
      lines << word;
    else
      lines.back() += ' ' + word;
  return lines;
}

} // namespace

Page::Page(const Snapshot &snapshot)
    : snapshot_(snapshot), bounds_(snapshot.picture ? snapshot.picture->bounds() : QRectF()),
      width_(std::max(SmallestWidth, bounds_.width())) {
  const double measure = std::min(width_, 1100.0);
  for (const auto &[text, face, colour] :
       {Caption{snapshot.title, font::prose(17, true), snapshot.theme->text},
        Caption{snapshot.provenance, font::prose(12), snapshot.theme->dim},
        Caption{snapshot.summary, font::prose(13), snapshot.theme->text},
        Caption{snapshot.message, font::prose(13), snapshot.theme->dim}})
    for (const QString &line : wrapped(text, face, measure))
      captions_.push_back({line, face, colour});
  top_ = Margin + ProseHeight * static_cast<double>(captions_.size()) + 12;
}

QSize Page::size() const {
  return QSizeF(width_ + 2 * Margin, legendTop() + heightOf(snapshot_.legend, width_) + Margin)
      .toSize();
}

void Page::paint(QPainter &painter, double detail) const {
  const Theme &theme = *snapshot_.theme;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(QRect({}, size()), theme.surface);
  const PaintContext context{painter, theme, snapshot_.highlight, bounds_, detail};
  QPointF pen(Margin, Margin + 14);
  for (const Caption &caption : captions_) {
    context.text(pen, caption.text, caption.face, caption.colour);
    pen.ry() += ProseHeight;
  }
  paintLegend(context, snapshot_.legend, {Margin, legendTop(), width_, 0});
  if (!snapshot_.picture)
    return;
  const bool document = snapshot_.picture->isDocument();
  if (!document)
    context.box({Margin, top_, width_, bounds_.height()}, 8, theme.canvas);
  painter.translate(QPointF(Margin + (document ? 0 : (width_ - bounds_.width()) / 2), top_) -
                    bounds_.topLeft());
  snapshot_.picture->paint(context);
}

} // namespace cglens::views
