#include "views/export/dot.h"

#include <QRegularExpression>

namespace cglens::views {
namespace {

/// Plain labels on plain boxes, in which only these have a meaning.
QString escaped(QString text) {
  static const QRegularExpression Control(R"([\x00-\x1F])");
  return text.replace('\\', R"(\\)")
      .replace('"', R"(\")")
      .replace('&', "&amp;")
      .replace(Control, " ");
}

QString labelOf(const QStringList &lines) {
  QString label = "label=\"";
  for (const QString &line : lines)
    label += escaped(line) + "\\l";
  return label + '"';
}

} // namespace

QByteArray dotOf(const Graph &graph, const Snapshot &snapshot) {
  const Theme &theme = Theme::light();
  QStringList dot{"digraph {",
                  "  labelloc=t labeljust=l fontname=sans " +
                      labelOf({snapshot.title, snapshot.provenance, snapshot.summary}),
                  "  node [shape=box fontname=monospace]", "  edge [fontname=sans]"};
  for (std::size_t index = 0; index < graph.cards.size(); ++index) {
    const Card &card = graph.cards[index];
    QStringList lines{QStringList{card.title, card.aside, card.tag}.join(' ').simplified()};
    for (const Line &line : card.lines)
      lines << signOf(line.mark).leftJustified(2) + (line.whole.isEmpty() ? line.text : line.whole);
    if (!card.absent)
      dot << "  n" + QString::number(index) + " [" + labelOf(lines) + " color=\"" +
                 (card.mark == Mark::None ? theme.dim : colourOf(card.mark, theme)).name() + "\"]";
  }
  for (const Link &link : graph.links) {
    const QPen pen = penOf(link.style, theme);
    if (!link.absent)
      dot << QString(R"(  n%1 -> n%2 [color="%3" penwidth=%4 style=%5 label="%6"])")
                 .arg(QString::number(link.from), QString::number(link.to), pen.color().name(),
                      QString::number(pen.widthF()),
                      pen.style() == Qt::SolidLine ? "solid"
                      : pen.style() == Qt::DotLine ? "dotted"
                                                   : "dashed",
                      escaped(link.label));
  }
  return (dot << "}\n").join('\n').toUtf8();
}

} // namespace cglens::views
