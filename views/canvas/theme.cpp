#include "views/canvas/theme.h"

#include <QFontMetricsF>
#include <QTextLayout>

namespace cglens::views {

const Theme &Theme::light() {
  static const Theme Light{0xECEEF2, 0xFFFFFF, 0xF7F8FA, 0xEEF1F6, 0xCDD3DD,
                           0x1B2230, 0x626C7E, 0x2F62D9, 0x17803D, 0xCE2C31,
                           0xA85D00, 0x7A3FC9, 0x0A7B83, 0x1F5FC4, 0xB8327F};
  return Light;
}

const Theme &Theme::dark() {
  static const Theme Dark{0x101319, 0x1B202A, 0x151920, 0x262D3A, 0x3A4353,
                          0xE3E8F1, 0x95A0B4, 0x79A4FF, 0x5FD08A, 0xFF7B7F,
                          0xF2B45A, 0xC1A0FF, 0x56CFD6, 0x7FB2FF, 0xF58CC6};
  return Dark;
}

QColor Theme::tint(const QColor &colour, float strength) const {
  return QColor::fromRgbF(std::lerp(surface.redF(), colour.redF(), strength),
                          std::lerp(surface.greenF(), colour.greenF(), strength),
                          std::lerp(surface.blueF(), colour.blueF(), strength));
}

QColor Theme::of(const trace::Step &step) const {
  using trace::Family;
  if (step.as<trace::event::Crash>() != nullptr)
    return red;
  for (const auto &[family, colour] : {std::pair{Family::Block, green},
                                       {Family::Edge, amber},
                                       {Family::Rewrite, green},
                                       {Family::Branch, red},
                                       {Family::Reg, teal},
                                       {Family::Frame, amber},
                                       {Family::Wait, amber},
                                       {Family::Sched, violet},
                                       {Family::Pipeline, violet},
                                       {Family::Motion, green},
                                       {Family::Remark, pink},
                                       {Family::Dag, teal},
                                       {Family::Gisel, teal},
                                       {Family::Fastisel, teal},
                                       {Family::Debug, pink}})
    if (step.is(family))
      return colour;
  return blue;
}

QColor Theme::ofRegister(std::size_t column) const {
  constexpr double GoldenTurn = 0.381966;
  const auto hue =
      static_cast<float>(std::fmod(0.58 + GoldenTurn * static_cast<double>(column), 1));
  // Yellow and green look far lighter than blue does, so each is brought to one luminance.
  const QColor pure = QColor::fromHslF(hue, 0.68F, 0.5F);
  const float luminance = 0.3F * pure.redF() + 0.59F * pure.greenF() + 0.11F * pure.blueF();
  const bool isDark = surface.lightnessF() < 0.5F;
  return QColor::fromHslF(hue, 0.68F, (isDark ? 0.86F : 0.64F) - 0.42F * luminance);
}

namespace font {
namespace {

// Unhinted, a glyph is as wide at one zoom as at another, so boxes fit their text at all of them.
QFont make(const QStringList &families, int pixels, bool bold) {
  QFont font(families);
  font.setPixelSize(pixels);
  font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
  font.setHintingPreference(QFont::PreferNoHinting);
  font.setStyleStrategy(QFont::PreferNoShaping); // Shaping would turn "0x4" into "0×4".
  return font;
}

QFont makeCode(bool bold) {
  return make({"JetBrains Mono", "DejaVu Sans Mono", "monospace"}, 12, bold);
}

} // namespace

QFont prose(int pixels, bool bold) {
  return make({"Inter", "DejaVu Sans", "sans-serif"}, pixels, bold);
}

// Each thread has its own, as a font keeps a cache for the thread that last used it.
const QFont &code() {
  thread_local const QFont Font = makeCode(false);
  return Font;
}

const QFont &boldCode() {
  thread_local const QFont Font = makeCode(true);
  return Font;
}

const QFont &label() {
  thread_local const QFont Font = prose(11);
  return Font;
}

const QFont &boldLabel() {
  thread_local const QFont Font = prose(11, true);
  return Font;
}

double advance() {
  static const double Advance = widthOf(QString(100, '0'), code()) / 100;
  return Advance;
}

QStringList wrapped(const QString &text, const QFont &font, double width) {
  QStringList given = text.trimmed().split('\n');
  for (QString &line : given)
    line = line.simplified();
  QTextLayout layout(given.join(QChar::LineSeparator), font);
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  layout.setTextOption(option);
  QStringList lines;
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid() && !layout.text().isEmpty();
       line = layout.createLine()) {
    line.setLineWidth(width);
    lines << layout.text().mid(line.textStart(), line.textLength()).trimmed();
  }
  layout.endLayout();
  return lines;
}

double widthOf(const QString &text, const QFont &font) {
  return QFontMetricsF(font).horizontalAdvance(text);
}

} // namespace font
} // namespace cglens::views
