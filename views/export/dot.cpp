#include "views/export/dot.h"

#include <QRegularExpression>

#include "views/canvas/graph_picture.h"
#include "views/export/formats.h"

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

QString styleOf(const QPen &pen) {
  const QString dashes = pen.style() == Qt::SolidLine     ? "solid"
                         : pen.dashPattern().value(0) < 2 ? "dotted"
                                                          : "dashed";
  return QString(R"(color="%1" penwidth=%2 style=%3)")
      .arg(pen.color().name(), QString::number(pen.widthF()), dashes);
}

/// Writes one graph. The names of its boxes begin with `prefix`.
class DotWriter {
public:
  DotWriter(QStringList &dot, const Snapshot &snapshot, QString prefix)
      : dot_(dot), notes_(snapshot.annotations), prefix_(std::move(prefix)) {
    const auto *picture = dynamic_cast<const GraphPicture *>(snapshot.picture.get());
    if (picture == nullptr)
      throw ExportError("only a graph can be exported as DOT: the CFG, the DAG, the scheduling "
                        "graph or the interference graph");
    graph_ = &picture->graph();
  }

  void write() {
    for (std::size_t index = 0; index < graph_->cards.size(); ++index)
      if (!graph_->cards[index].absent)
        writeCard(graph_->cards[index], nameOf(index));
    for (const Link &link : graph_->links)
      if (!link.absent)
        writeLink(link);
    for (std::size_t index = 0; index < notes_.size(); ++index)
      writeNote(notes_[index], prefix_ + "note" + QString::number(index));
  }

private:
  QString nameOf(std::size_t card) const { return prefix_ + QString::number(card); }

  bool isMarked(const std::optional<Thing> &thing) const {
    return std::ranges::any_of(notes_, [&](const Annotation &note) {
      return note.kind == trace::Note::Kind::Highlight && note.on == thing;
    });
  }

  void writeCard(const Card &card, const QString &name) {
    QStringList lines{QStringList{card.title, card.aside, card.tag}.join(' ').simplified()};
    boxes_[card.thing] = name;
    for (const Line &line : card.lines) {
      lines << (isMarked(line.thing) ? "» " : signOf(line.mark).leftJustified(2)) + line.text;
      if (line.thing)
        boxes_[*line.thing] = name;
    }
    dot_ << "  " + name + " [" + labelOf(lines) + " color=\"" +
                (card.mark == Mark::None ? theme_.dim : colourOf(card.mark, theme_)).name() +
                (isMarked(card.thing) ? R"(" penwidth=3 style=filled fillcolor=lightyellow])"
                                      : "\"]");
  }

  void writeLink(const Link &link) {
    const auto edge = edgeBetween(graph_->cards[link.from].thing, graph_->cards[link.to].thing);
    QPen pen = penOf(link.style, theme_);
    pen.setWidthF(pen.widthF() + (isMarked(edge) ? 4 : 0));
    QStringList words{link.label};
    for (const Annotation &note : notes_)
      if (note.on == edge)
        words << note.text;
    dot_ << "  " + nameOf(link.from) + " -> " + nameOf(link.to) + " [" + styleOf(pen) +
                (graph_->radial ? " dir=none" : "") + " label=\"" +
                escaped(words.join(' ').trimmed()) + "\"]";
  }

  void writeNote(const Annotation &note, const QString &name) {
    if (!boxes_.contains(note.on))
      return;
    const QString label = labelOf(font::wrapped(note.text, font::label(), 220));
    if (note.to && boxes_.contains(*note.to))
      dot_ << "  " + boxes_[note.on] + " -> " + boxes_[*note.to] +
                  " [constraint=false arrowhead=vee " + styleOf(QPen(theme_.pink, 3)) + " " +
                  label + "]";
    else if (!note.to && !note.text.isEmpty())
      dot_ << "  " + name + " [shape=note fontname=sans style=filled fillcolor=lightyellow " +
                  label + "]"
           << "  " + name + " -> " + boxes_[note.on] + " [arrowhead=dot " +
                  styleOf(QPen(theme_.amber)) + "]";
  }

  QStringList &dot_;
  const Graph *graph_;
  const std::vector<Annotation> &notes_;
  QString prefix_;
  const Theme &theme_ = Theme::light();
  std::map<Thing, QString> boxes_;
};

} // namespace

QByteArray dotOf(const Snapshot &snapshot) {
  QStringList caption{snapshot.title, snapshot.provenance, snapshot.summary};
  if (snapshot.bare)
    caption = snapshot.cautions;
  else
    caption << snapshot.remarks;
  QStringList dot{"digraph {", "  labelloc=t labeljust=l fontname=sans " + labelOf(caption),
                  "  node [shape=box fontname=monospace]", "  edge [fontname=sans]"};
  if (snapshot.before) {
    DotWriter(dot << "subgraph cluster_before { label=Before", *snapshot.before, "b").write();
    dot << "}" << "subgraph cluster_after { label=After";
  }
  DotWriter(dot, snapshot, "n").write();
  return (dot << (snapshot.before ? "}\n}\n" : "}\n")).join('\n').toUtf8();
}

} // namespace cglens::views
