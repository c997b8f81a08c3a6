#include "views/scheduling/cycles/occupancy_chart.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/scheduling/occupancy.h"

namespace cglens::views {
namespace {

using trace::GpuPressure;
using trace::event::SchedStage;

constexpr QRectF Plot(44, 22, 800, 200);
constexpr double RightMargin = 64;

class OccupancyChart : public Picture {
public:
  OccupancyChart(SchedStage stage, QStringList texts)
      : stage_(std::move(stage)), texts_(std::move(texts)) {
    std::uint32_t most = std::max(limiting(stage_.before), limiting(stage_.after));
    for (const trace::PressureAt &point : stage_.curve)
      most = std::max({most, point.pressure.vectors, point.pressure.sgprs});
    const auto above = std::ranges::find_if(
        steps(), [&](const trace::OccupancyStep &step) { return step.registers >= most; });
    top_ = 1.06 * std::max(above != steps().end() && above->registers < 2 * most + 64
                               ? above->registers
                               : most,
                           1U);
  }

  QRectF bounds() const override { return {0, 0, Plot.right() + RightMargin, Plot.bottom() + 22}; }

  void paint(const PaintContext &context) const override {
    const Theme &theme = context.theme;
    for (const auto colour : {&Theme::blue, &Theme::teal, &Theme::green, &Theme::pink})
      context.shows(colour); // Its legend has only what it draws.
    paintBands(context);
    for (std::size_t index = 0; index < stage_.curve.size(); ++index)
      if (context.isHighlighted(stage_.curve[index].instruction))
        context.painter.fillRect(columnOf(index).adjusted(-1, 0, 1, 0),
                                 theme.tint(theme.accent, 0.4F));
    QPainterPath area = curveOf(&GpuPressure::vectors);
    context.painter.strokePath(area, QPen(theme.blue, 1.6));
    area.lineTo(Plot.bottomRight());
    area.lineTo(Plot.bottomLeft());
    QColor wash = theme.blue;
    wash.setAlphaF(0.16F);
    context.painter.fillPath(area, wash);
    if (std::ranges::any_of(
            stage_.curve, [](const trace::PressureAt &point) { return point.pressure.agprs > 0; }))
      context.painter.strokePath(curveOf(&GpuPressure::agprs),
                                 QPen(theme.pink, 1.4, Qt::DashDotLine));
    context.painter.strokePath(curveOf(&GpuPressure::sgprs), QPen(theme.teal, 1.4, Qt::DashLine));
    paintOther(context);
    paintPeak(context);
    context.text({Plot.left(), Plot.bottom() + 15},
                 qt(analysis::counted(stage_.curve.size(), "instruction")) +
                     ", in the order that stands →",
                 font::label(), theme.dim);
  }

  Hit hitAt(QPointF point, const QRectF &) const override {
    if (!Plot.contains(point) || stage_.curve.empty())
      return {};
    const auto index =
        std::min(stage_.curve.size() - 1,
                 static_cast<std::size_t>((point.x() - Plot.left()) / columnOf(0).width()));
    return {stage_.curve[index].instruction, qt(analysis::spell(stage_.curve[index].pressure)) +
                                                 "\n" + texts_[static_cast<qsizetype>(index)]};
  }

  std::optional<QRectF> rectOf(const Thing &thing) const override {
    for (std::size_t index = 0; index < stage_.curve.size(); ++index)
      if (thing == Thing(stage_.curve[index].instruction))
        return columnOf(index);
    return std::nullopt;
  }

  std::vector<QRectF> find(const QString &text) const override {
    std::vector<QRectF> found;
    for (qsizetype index = 0; index < texts_.size(); ++index)
      if (texts_[index].contains(text, Qt::CaseInsensitive))
        found.push_back(columnOf(static_cast<std::size_t>(index)));
    return found;
  }

  std::optional<QRectF> focus() const override { return std::nullopt; }
  bool isDocument() const override { return false; }
  std::optional<Thing> landmarkIn(const QRectF &) const override { return std::nullopt; }

private:
  const std::vector<trace::OccupancyStep> &steps() const {
    return stage_.scalarPeak ? stage_.scalarSteps : stage_.vectorSteps;
  }
  std::uint32_t limiting(const GpuPressure &pressure) const {
    return stage_.scalarPeak ? pressure.sgprs : pressure.vectors;
  }
  double heightOf(double registers) const {
    return Plot.bottom() - Plot.height() * std::min(1.0, registers / top_);
  }

  QRectF columnOf(std::size_t index) const {
    const double width = Plot.width() / static_cast<double>(stage_.curve.size());
    return {Plot.left() + static_cast<double>(index) * width, Plot.top(), width, Plot.height()};
  }

  using Picture::curveOf;
  QPainterPath curveOf(std::uint32_t GpuPressure::*count) const {
    QPainterPath path;
    for (std::size_t index = 0; index < stage_.curve.size(); ++index) {
      const QPointF start(columnOf(index).left(), heightOf(stage_.curve[index].pressure.*count));
      if (index == 0)
        path.moveTo(start);
      path.lineTo(start);
      path.lineTo(columnOf(index).right(), start.y());
    }
    return path;
  }

  /// One for each number of waves. That of the function's occupancy stands out.
  void paintBands(const PaintContext &context) const {
    const Theme &theme = context.theme;
    context.painter.fillRect(Plot, theme.surface);
    context.text({4, Plot.top() - 8}, stage_.scalarPeak ? "SGPRs" : "VGPRs", font::boldLabel(),
                 theme.dim);
    context.text({Plot.right() + 6, Plot.top() - 8}, "Room for", font::boldLabel(), theme.dim);
    double floor = Plot.bottom();
    double lastLabel = floor + font::LineHeight;
    for (const auto &[registers, waves] : steps()) {
      const double ceiling = heightOf(registers);
      const bool current = waves == stage_.occupancy;
      if (current)
        context.painter.fillRect(
            QRectF(QPointF(Plot.left(), ceiling), QPointF(Plot.right(), floor)),
            theme.tint(theme.green, 0.12F));
      if (floor - ceiling >= 9 || (current && floor > ceiling))
        context.text(
            {Plot.right() + 6, (floor + ceiling) / 2 + 4}, qt(analysis::counted(waves, "wave")),
            current ? font::boldLabel() : font::label(), current ? theme.green : theme.dim);
      floor = ceiling;
      if (registers > top_)
        break;
      context.painter.fillRect(QRectF(Plot.left(), ceiling - 0.5, Plot.width(), 1), theme.border);
      if (const QString label = QString::number(registers); lastLabel - ceiling >= 10) {
        context.text({Plot.left() - 6 - font::widthOf(label, font::label()), ceiling + 4}, label,
                     font::label(), theme.dim);
        lastLabel = ceiling;
      }
    }
    context.box(Plot, 0, Qt::NoBrush, QPen(theme.border));
  }

  /// Of the order that does not stand, only the maximum is known.
  std::uint32_t otherPeak() const { return limiting(stage_.kept ? stage_.before : stage_.after); }

  void paintOther(const PaintContext &context) const {
    const std::uint32_t most = otherPeak();
    context.painter.setPen(QPen(context.theme.amber, 1.4, Qt::DotLine));
    context.painter.drawLine(QPointF(Plot.left(), heightOf(most)),
                             QPointF(Plot.right(), heightOf(most)));
    context.text({Plot.left() + 5, heightOf(most) - 4},
                 QString(stage_.kept ? "before: %1" : "tried: %1").arg(most), font::boldLabel(),
                 context.theme.amber);
  }

  void paintPeak(const PaintContext &context) const {
    const auto column = rectOf(stage_.peak);
    if (!column)
      return;
    const std::uint32_t most = limiting(analysis::peakOf(stage_));
    const QPointF peak(column->center().x(), heightOf(most));
    context.box(QRectF(peak - QPointF(4, 4), QSizeF(8, 8)), 4, context.theme.red);
    const QString label = QString("peak: %1").arg(most);
    const double width = font::widthOf(label, font::boldLabel());
    const double room = peak.y() - heightOf(otherPeak());
    const bool crossed = room > 4 && room < 22; // The other order's line would run through it.
    context.text({std::clamp(peak.x() - width / 2, Plot.left() + 90, Plot.right() - width - 4),
                  peak.y() + (crossed ? 17 : -8)},
                 label, font::boldLabel(), context.theme.red);
  }

  SchedStage stage_;
  QStringList texts_;
  double top_ = 1;
};

} // namespace

Scene occupancyScene(const replay::Cursor &cursor, const SchedStage &stage) {
  QStringList texts;
  for (const trace::PressureAt &point : stage.curve)
    texts << qt(cursor.names().text(point.instruction));
  Legend legend{{&Theme::blue, "vector registers"},
                {&Theme::teal, "SGPRs"},
                {&Theme::green, "the function's occupancy"}};
  if (stage.before.agprs + stage.after.agprs > 0)
    legend.insert(legend.begin() + 1, {&Theme::pink, "of which AGPRs"});
  return {std::make_shared<OccupancyChart>(stage, std::move(texts)),
          headingOf({stage.name, fmt::format("occupancy {}", stage.occupancy), "curve inferred"}),
          "occupancy", std::move(legend)};
}

} // namespace cglens::views
