#include "app/window/look.h"

#include "views/text_size.h"
#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QSvgRenderer>
#include <malloc.h>

namespace cglens::app {

QString readResource(const QString &path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

void prepareApplication() {
  // Left to itself, glibc would give each pane's thread a heap of its own, and let each keep as
  // much as twice the largest block that was ever freed.
  constexpr int Spare = 4 << 20;
  mallopt(M_ARENA_MAX, 4);
  mallopt(M_TRIM_THRESHOLD, Spare);
  mallopt(M_MMAP_THRESHOLD, Spare);
  QApplication::setOrganizationName("cglens");
  QApplication::setApplicationName("cglens");
  QApplication::setDesktopFileName("cglens");
  QApplication::setStyle("Fusion");
  QApplication::setFont(views::font::prose(13));
}

void applyTheme(const views::Theme &theme) {
  const QColor chosen = theme.tint(theme.accent, 0.2F);
  QPalette palette(theme.surface, theme.window);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                          QPalette::ToolTipText, QPalette::HighlightedText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, theme.tint(theme.dim, 0.6F));
  }
  palette.setColor(QPalette::Base, theme.surface);
  palette.setColor(QPalette::AlternateBase, theme.canvas);
  palette.setColor(QPalette::ToolTipBase, theme.surface);
  palette.setColor(QPalette::PlaceholderText, theme.dim);
  palette.setColor(QPalette::Highlight, chosen);
  palette.setColor(QPalette::Link, theme.accent);

  QString sheet;
  static const QRegularExpression Size(R"((?<=font-size: )\d+)");
  const QString original = readResource(":/window.qss");
  qsizetype done = 0;
  for (const QRegularExpressionMatch &size : Size.globalMatch(original)) {
    sheet += original.mid(done, size.capturedStart() - done) +
             QString::number(views::TextSize::scaled(size.captured().toInt()));
    done = size.capturedEnd();
  }
  sheet += original.mid(done);
  for (const auto &[name, colour] : {std::pair{"@window", theme.window},
                                     {"@surface", theme.surface},
                                     {"@band", theme.band},
                                     {"@border", theme.border},
                                     {"@text", theme.text},
                                     {"@dim", theme.dim},
                                     {"@accent", theme.accent},
                                     {"@red", theme.red},
                                     {"@green", theme.green},
                                     {"@praise", theme.tint(theme.green, 0.12F)},
                                     {"@alarm", theme.tint(theme.red, 0.1F)},
                                     {"@hover", theme.tint(theme.accent, 0.1F)},
                                     {"@chosen", chosen}})
    sheet.replace(name, colour.name());
  qApp->setStyleSheet({}); // While one is set, widgets keep the palette that they had.
  QApplication::setPalette(palette);
  QApplication::setFont(views::font::prose(views::TextSize::scaled(13)));
  qApp->setStyleSheet(sheet);
}

QIcon themedIcon(const QString &name, const views::Theme &theme) {
  constexpr int Side = 160; // Enough for the logo at double density.
  const bool mirrored = name.startsWith('-');
  QString svg = readResource(":/icons/" + name.mid(mirrored ? 1 : 0) + ".svg");
  QImage image(Side, Side, QImage::Format_ARGB32_Premultiplied);
  image.fill(Qt::transparent);
  QPainter painter(&image);
  QSvgRenderer(svg.replace("currentColor", theme.text.name()).toUtf8()).render(&painter);
  painter.end();
  return {QPixmap::fromImage(image.mirrored(mirrored, false))};
}

} // namespace cglens::app
