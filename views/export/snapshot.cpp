#include "views/export/snapshot.h"

#include "targets/explain.h"

#include <QBuffer>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>
#include <QSvgGenerator>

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

class Page {
public:
  explicit Page(const Snapshot &snapshot)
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

  QSize size() const {
    return QSizeF(width_ + 2 * Margin, legendTop() + heightOf(snapshot_.legend, width_) + Margin)
        .toSize();
  }

  void paint(QPainter &painter, double detail) const {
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

private:
  struct Caption {
    QString text;
    QFont face;
    QColor colour;
  };

  double legendTop() const { return top_ + bounds_.height() + 10; }

  const Snapshot &snapshot_;
  QRectF bounds_;
  double width_;
  std::vector<Caption> captions_;
  double top_ = 0;
};

QByteArray svgOf(const Page &page) {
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

double pngScale(QSizeF size) {
  constexpr double MostPixels = 64e6;
  constexpr double LongestSide = 32000;
  return std::min({2.0, std::sqrt(MostPixels / (size.width() * size.height())),
                   LongestSide / std::max(size.width(), size.height())});
}

QByteArray pngOf(const Page &page) {
  const QSizeF size = page.size();
  const double scale = pngScale(size);
  QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
  QPainter painter(&image);
  painter.scale(scale, scale);
  page.paint(painter, std::min(1.0, scale));
  painter.end();
  QBuffer buffer;
  image.save(&buffer, "PNG");
  return buffer.data();
}

QString extensionOf(const QString &path) { return QFileInfo(path).suffix().toLower(); }

} // namespace

Snapshot snapshotOf(const Scene &scene, const replay::Cursor &cursor) {
  const analysis::Narration narration = targets::explain(cursor);
  const trace::Run &run = cursor.timeline().trace().run();
  Snapshot snapshot{.title = qt(cursor.timeline().info().demangled + ": " + narration.title),
                    .summary = qt(narration.summary),
                    .legend = scene.legend};
  if (const std::string_view caveat = analysis::caveat(cursor.step()); !caveat.empty())
    snapshot.summary += " Inferred: " + qt(caveat);
  QStringList facts{qt(cursor.pass().spelling()),
                    QString("step %1 of %2").arg(cursor.index()).arg(cursor.timeline().last()),
                    scene.heading,
                    qt(run.triple),
                    qt(run.cpu),
                    "LLVM " + qt(run.llvmVersion)};
  facts.removeAll(QString());
  snapshot.provenance = facts.join(" · ");
  if (const auto *message = std::get_if<QString>(&scene.content))
    snapshot.message = *message;
  if (const auto *picture = std::get_if<std::shared_ptr<const Picture>>(&scene.content))
    snapshot.picture = *picture;
  return snapshot;
}

void checkFormat(const QString &path) {
  if (extensionOf(path) != "svg" && extensionOf(path) != "png")
    throw ExportError("cannot export to '" + path.toStdString() +
                      "': the name must end in .svg or .png");
}

QString save(const Snapshot &snapshot, const QString &path) {
  checkFormat(path);
  const Page page(snapshot);
  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly) ||
      file.write(extensionOf(path) == "svg" ? svgOf(page) : pngOf(page)) < 0 || !file.commit())
    throw ExportError(("cannot write " + path + ": " + file.errorString()).toStdString());
  constexpr double SmallestReadable = 0.7;
  if (extensionOf(path) == "svg" || pngScale(page.size()) >= SmallestReadable)
    return {};
  return QString("the picture was shrunk to %1% to fit a PNG, so its text may be unreadable; SVG "
                 "has no such limit")
      .arg(pngScale(page.size()) * 100, 0, 'f', 0);
}

} // namespace cglens::views
