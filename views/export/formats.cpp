#include "views/export/formats.h"

#include "views/export/dot.h"
#include "views/export/page.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace cglens::views {
namespace {

double pngScale(QSizeF size) {
  constexpr double MostPixels = 64e6;
  constexpr double LongestSide = 32000;
  return std::min({2.0, std::sqrt(MostPixels / (size.width() * size.height())),
                   LongestSide / std::max(size.width(), size.height())});
}

void writePdf(const Sequence &pages, QIODevice &file) {
  constexpr int DotsPerInch = 96;
  constexpr double LongestSide = 200.0 * DotsPerInch; // Readers refuse a longer page.
  QPdfWriter writer(&file);
  writer.setCreator("cglens");
  writer.setResolution(DotsPerInch);
  QPainter painter;
  for (std::size_t index = 0; index < pages.size; ++index) {
    const Snapshot snapshot = pages.at(index);
    const Page page(snapshot);
    const double scale =
        std::min(1.0, LongestSide / std::max(page.size().width(), page.size().height()));
    writer.setPageLayout({QPageSize(QSizeF(page.size()) * scale / DotsPerInch, QPageSize::Inch, {},
                                    QPageSize::ExactMatch),
                          QPageLayout::Portrait,
                          {}});
    if (index == 0 ? !painter.begin(&writer) : !writer.newPage())
      throw ExportError("cannot write the PDF");
    painter.resetTransform();
    painter.scale(scale, scale);
    page.paint(painter, 1);
  }
}

void writeHtml(const Sequence &pages, QIODevice &file) {
  QFile frame(":/steps.html");
  if (!frame.open(QIODevice::ReadOnly))
    throw ExportError("the page's template is missing");
  const QByteArrayList parts = frame.readAll().split('@');
  file.write(parts.value(0));
  for (std::size_t index = 0; index < pages.size; ++index) {
    const Snapshot snapshot = pages.at(index);
    const QByteArray svg = svgOf(snapshot);
    file.write("<section title=\"" + snapshot.title.toHtmlEscaped().toUtf8() + "\">" +
               svg.mid(svg.indexOf("<svg")) + "</section>\n");
  }
  file.write(parts.value(1));
}

} // namespace

QByteArray svgOf(const Snapshot &snapshot) {
  const Page page(snapshot);
  QBuffer buffer;
  QSvgGenerator generator;
  generator.setOutputDevice(&buffer);
  generator.setResolution(96);
  generator.setSize(page.size());
  generator.setViewBox(QRect({}, page.size()));
  generator.setTitle("cglens");
  generator.setDescription({});
  QPainter painter(&generator);
  page.paint(painter, 1);
  painter.end();

  QString svg = QString::fromUtf8(buffer.data());
  // Qt names one family. A viewer that lacks it should fall back on a font of the same kind.
  for (const auto &[face, kind] :
       {std::pair{font::code(), "monospace"}, {font::label(), "sans-serif"}})
    svg.replace(QString("font-family=\"%1\"").arg(face.family()),
                QString("font-family=\"%1, %2\"").arg(face.family(), kind));
  // XML has no way to write a control character.
  svg.replace(QRegularExpression(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])"), "\uFFFD");
  return svg.toUtf8();
}

QImage imageOf(const Snapshot &snapshot) {
  const Page page(snapshot);
  const double scale = pngScale(page.size());
  QImage image((QSizeF(page.size()) * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
  QPainter painter(&image);
  painter.scale(scale, scale);
  page.paint(painter, std::min(1.0, scale));
  return image;
}

QString formatFor(const QString &path, const QString &wanted, std::size_t pages) {
  const auto refuse = [&](const QString &why) {
    throw ExportError(("cannot export to '" + path + "': " + why).toStdString());
  };
  const QStringList known{"svg", "png", "pdf", "html", "dot"};
  QString format = (wanted.isEmpty() ? QFileInfo(path).suffix() : wanted).toLower();
  if (wanted.isEmpty() && !known.contains(format) && Output::isStream(path))
    format = "svg";
  if (!known.contains(format))
    refuse(wanted.isEmpty() ? "the name must end in .svg, .png, .pdf, .html or .dot"
                            : "the format must be svg, png, pdf, html or dot");
  if (pages > 1 && format != "pdf" && format != "html")
    refuse("only .pdf and .html hold several steps");
  if (pages > MostPages)
    refuse(QString("that is %1 steps, and the most is %2").arg(pages).arg(MostPages));
  return format;
}

QString save(const Sequence &pages, const QString &path) {
  const QString format = formatFor(path, {}, pages.size);
  Output output(path);
  return save(pages, output, format);
}

QString save(const Sequence &pages, Output &output, const QString &wantedFormat) {
  constexpr double SmallestReadable = 0.7;
  const QString format = formatFor(output.path(), wantedFormat, pages.size);
  QBuffer made;
  made.open(QIODevice::WriteOnly);
  double scale = 1;
  if (format == "pdf") {
    writePdf(pages, made);
  } else if (format == "html") {
    writeHtml(pages, made);
  } else if (const Snapshot snapshot = pages.at(0); format == "svg") {
    made.write(svgOf(snapshot));
  } else if (format == "png") {
    if (!imageOf(snapshot).save(&made, "PNG"))
      throw ExportError("there is no memory for the picture");
    scale = pngScale(Page(snapshot).size());
  } else {
    made.write(dotOf(snapshot));
  }
  output.write(made.data());
  output.commit();
  if (scale >= SmallestReadable)
    return {};
  return QString("the picture was shrunk to %1% to fit a PNG, so its text may be unreadable; SVG "
                 "has no such limit")
      .arg(scale * 100, 0, 'f', 0);
}

} // namespace cglens::views
