#include "views/canvas/line.h"

#include <QRegularExpression>

namespace cglens::views {
namespace {

/// Each group of the pattern is one kind of token.
const QRegularExpression &tokens() {
  static const QRegularExpression Pattern(
      R"((%bb\.[\d?]+|(?<=label )%[\w.$-]+))"                                      // Block.
      R"(|(\$\w+|%[\w.$-]+|\bt\d+\b))"                                             // Register.
      R"(|([@&][\w.$-]+|!"[^"]*"))"                                                // Symbol.
      R"(|((?<![\w.])-?\d[\w.+]*))"                                                // Number.
      R"(|( :: .*| ; .*|<regmask[^>]*>?|\(tied-def \d+\)|(?<=\w):[a-z_]\w*|!\w+|)" // Aside.
      R"(\b(?:implicit-def|implicit|killed|renamable|dead|undef|early-clobber|internal|)"
      R"(frame-setup|frame-destroy|debug-instr-number|nsw|nuw|align)\b))");
  return Pattern;
}

void paintCode(const PaintContext &context, const Line &line, const QString &text, QPointF origin) {
  const Theme &theme = context.theme;
  const auto run = [&](qsizetype from, qsizetype to, const QColor &colour, const QFont &face) {
    if (const QString part = text.mid(from, to - from); to > from && !part.trimmed().isEmpty())
      context.text(origin + QPointF(static_cast<double>(from) * font::advance(), 0), part, face,
                   colour);
  };
  const auto span = [&](qsizetype from, qsizetype to) {
    const std::array colours{theme.amber, theme.teal, theme.pink, theme.blue, theme.dim};
    const QString part = text.mid(from, to - from);
    qsizetype done = from;
    for (const QRegularExpressionMatch &match : tokens().globalMatch(part)) {
      run(done, from + match.capturedStart(), theme.text, font::code());
      done = from + match.capturedEnd();
      run(from + match.capturedStart(), done,
          colours.at(static_cast<std::size_t>(match.lastCapturedIndex() - 1)), font::code());
    }
    run(done, to, theme.text, font::code());
  };
  const qsizetype assignment = text.indexOf(" = ");
  qsizetype opcode = line.opcode.isEmpty() ? -1 : text.indexOf(line.opcode, assignment + 1);
  if (opcode < 0 && !line.opcode.isEmpty())
    opcode = text.indexOf(line.opcode);
  if (opcode < 0)
    return span(0, text.size());
  span(0, opcode);
  run(opcode, opcode + line.opcode.size(), theme.text, font::boldCode());
  span(opcode + line.opcode.size(), text.size());
}

/// The columns of `now` that differ from `former`, in whole words.
std::pair<qsizetype, qsizetype> differingColumns(const QString &former, const QString &now) {
  const auto [oldHead, head] = std::mismatch(former.begin(), former.end(), now.begin(), now.end());
  const auto tail = std::mismatch(former.rbegin(), std::make_reverse_iterator(oldHead),
                                  now.rbegin(), std::make_reverse_iterator(head))
                        .second;
  const auto isBreak = [](QChar letter) { return letter == ' ' || letter == ','; };
  const auto begin = std::find_if(std::make_reverse_iterator(head), now.rend(), isBreak).base();
  const auto *end = tail.base();
  if (end != now.begin() && !isBreak(end[-1]))
    end = std::find_if(end, now.end(), isBreak);
  return {begin - now.begin(), end - now.begin()};
}

} // namespace

void paintLine(const PaintContext &context, const Line &line, const QRectF &row) {
  const Theme &theme = context.theme;
  QPainter &painter = context.painter;
  const QColor colour = colourOf(line.mark, theme);
  if (line.mark != Mark::None)
    painter.fillRect(row, theme.tint(colour, 0.12F));
  if (context.isHighlighted(line.thing))
    context.box(row.adjusted(1, 0.5, -1, -0.5), 3, theme.tint(theme.accent, 0.18F),
                QPen(theme.accent, 1));

  const QPointF origin(row.left() + SignWidth, row.top() + font::Baseline);
  const auto columns = static_cast<qsizetype>((row.right() - origin.x()) / font::advance());
  const QString text = line.text.size() > columns ? line.text.left(columns - 1) + "…" : line.text;
  const auto column = [&](qsizetype index) {
    return origin.x() + static_cast<double>(std::min(index, text.size())) * font::advance();
  };
  if (line.mark != Mark::None)
    context.text({row.left() + 5, origin.y()}, signOf(line.mark), font::boldCode(), colour);
  if (line.glued) {
    const QPointF joint(row.left() + SignWidth / 2, row.center().y());
    painter.setPen(penOf(LinkStyle::Glue, theme));
    painter.drawLine(joint + QPointF(0, 2), joint + QPointF(0, font::LineHeight - 2));
  }
  if (!line.former.isEmpty()) {
    const auto [from, to] = differingColumns(line.former, line.text);
    painter.fillRect(
        QRectF(column(from), row.bottom() - 2, std::max(3.0, column(to) - column(from)), 1.5),
        colour);
  }

  if (line.tone == Tone::Code && line.mark != Mark::Removed)
    paintCode(context, line, text, origin);
  else
    context.text(origin, text, line.tone == Tone::Strong ? font::boldCode() : font::code(),
                 line.tone == Tone::Faint || line.mark == Mark::Removed ? theme.dim : theme.text);
  if (line.mark == Mark::Removed)
    painter.fillRect(QRectF(origin.x(), row.center().y(), column(text.size()) - origin.x(), 0.8),
                     colour);
}

void shorten(Line &line, bool terse) {
  static const QRegularExpression Mask("(?<=<regmask) [^>]*");
  static const QRegularExpression Flags(
      R"(\b(?:renamable|killed) |\(tied-def \d+\)|, !DIExpression\(\))");
  const auto shortened = [&](QString text) {
    return terse ? text.remove(Mask).remove(Flags) : text.remove(Mask);
  };
  if (shortened(line.text) == shortened(line.former))
    return;
  line.whole = tooltipOf(line);
  line.text = shortened(line.text);
  line.former = shortened(line.former);
}

QString tooltipOf(const Line &line) {
  if (!line.whole.isEmpty())
    return line.whole;
  return line.former.isEmpty() ? line.text : line.text + "\nwas: " + line.former;
}

} // namespace cglens::views
