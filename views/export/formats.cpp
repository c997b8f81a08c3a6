#include "views/export/formats.h"

#include "views/export/dot.h"
#include "views/export/drawing.h"
#include "views/export/markdown.h"
#include "views/export/page.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>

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
  QSize size;
  for (std::size_t index = 0; index < pages.size; ++index)
    size = size.expandedTo(Page(pages.at(index)).size());
  const double scale = std::min(1.0, LongestSide / std::max(size.width(), size.height()));
  QPdfWriter writer(&file);
  writer.setCreator("cglens");
  writer.setResolution(DotsPerInch);
  writer.setPageLayout(
      {QPageSize(QSizeF(size) * scale / DotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch),
       QPageLayout::Portrait,
       {}});
  QPainter painter;
  for (std::size_t index = 0; index < pages.size; ++index) {
    if (index == 0 ? !painter.begin(&writer) : !writer.newPage())
      throw ExportError("cannot write the PDF");
    const Snapshot snapshot = pages.at(index);
    Page page(snapshot);
    page.growTo(size);
    painter.resetTransform();
    painter.scale(scale, scale);
    page.paint(painter, 1);
  }
}

/// With `definitions`, it holds all that the book has so far.
QByteArray svgElement(const Snapshot &snapshot, GlyphBook &book, bool definitions) {
  const Page page(snapshot);
  const Drawing drawing = drawingOf(book, [&](QPainter &painter) { page.paint(painter, 1); });
  return QString(R"(<svg xmlns="http://www.w3.org/2000/svg" )"
                 R"(xmlns:xlink="http://www.w3.org/1999/xlink" )"
                 R"(width="%1" height="%2" viewBox="0 0 %1 %2">)")
             .arg(page.size().width())
             .arg(page.size().height())
             .toUtf8() +
         (definitions ? "\n<defs>\n" + book.definitions() + "</defs>\n" : "\n") +
         elementsOf(drawing, true) + "</svg>\n";
}

void writeHtml(const Sequence &pages, QIODevice &file) {
  QFile frame(":/steps.html");
  if (!frame.open(QIODevice::ReadOnly))
    throw ExportError("the page's template is missing");
  const QByteArrayList parts = frame.readAll().split('@');
  file.write(parts.value(0));
  GlyphBook book;
  for (std::size_t index = 0; index < pages.size; ++index) {
    const Snapshot snapshot = pages.at(index);
    file.write("<section title=\"" + snapshot.title.toHtmlEscaped().toUtf8() + "\">" +
               svgElement(snapshot, book, false) + "</section>\n");
  }
  file.write("<svg width='0' height='0'><defs>\n" + book.definitions() + "</defs></svg>");
  file.write(parts.value(1));
}

} // namespace

QByteArray svgOf(const Snapshot &snapshot) {
  GlyphBook book;
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + svgElement(snapshot, book, true);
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
  const QStringList known{"svg", "png", "pdf", "html", "dot", "md"};
  QString format = (wanted.isEmpty() ? QFileInfo(path).suffix() : wanted).toLower();
  if (wanted.isEmpty() && !known.contains(format) && Output::isStream(path))
    format = "svg";
  if (!known.contains(format))
    refuse(wanted.isEmpty() ? "the name must end in .svg, .png, .pdf, .html, .dot or .md"
                            : "the format must be svg, png, pdf, html, dot or md");
  if (pages > 1 && format != "pdf" && format != "html" && format != "md")
    refuse("only .pdf, .html and .md hold several steps");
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
  } else if (format == "md") {
    for (std::size_t index = 0; index < pages.size; ++index)
      made.write((index > 0 ? "\n" : "") + markdownOf(pages.at(index)));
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
