#include "views/canvas/line.h"

#include "views/terms.h"

namespace cglens::views {
namespace {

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

/// For each column, the index of its character, or LeftOut for an ellipsis.
using Columns = std::vector<qsizetype>;
constexpr qsizetype LeftOut = -1;

Columns fit(const Line &line, const QRectF &row) {
  const qsizetype room =
      std::max<qsizetype>(2, static_cast<qsizetype>((row.width() - SignWidth) / font::advance()));
  qsizetype head = line.text.size();
  qsizetype resume = head;
  if (line.text.size() > room && !line.former.isEmpty())
    if (const auto [from, to] = differingColumns(line.former, line.text); to >= room && from > 1) {
      const qsizetype spare = std::clamp<qsizetype>(room - 2 - (to - from), 0, from - 1);
      head = spare * 2 / 3;
      resume = from - (spare - head);
    }
  Columns columns;
  for (qsizetype at = 0; at < line.text.size() && std::ssize(columns) <= room; ++at) {
    if (at == head) {
      columns.push_back(LeftOut);
      at = resume;
    }
    if (at < line.text.size())
      columns.push_back(at);
  }
  if (std::ssize(columns) > room) {
    columns.resize(static_cast<std::size_t>(room));
    columns.back() = LeftOut;
  }
  return columns;
}

/// As far as `length`, for a line may be far longer than is ever painted.
std::vector<Ink> inksOf(const Line &line, qsizetype length) {
  constexpr qsizetype LongestToken = 256;
  std::vector<Ink> inks(static_cast<std::size_t>(length));
  const auto lay = [&](const Accent &accent) {
    std::fill(inks.begin() + std::min(accent.from, length),
              inks.begin() + std::min(accent.to, length), accent.ink);
  };
  const bool erased = line.mark == Mark::Removed;
  std::ranges::for_each(
      accentsOf(line.text.left(length + LongestToken), erased ? Tone::Faint : line.tone), lay);
  if (erased || line.tone == Tone::Faint)
    return inks;
  if (!line.opcode.isEmpty()) {
    qsizetype opcode = line.text.indexOf(line.opcode, line.text.indexOf(" = ") + 1);
    if (opcode < 0)
      opcode = line.text.indexOf(line.opcode);
    if (opcode >= 0)
      lay({opcode, opcode + line.opcode.size(), Ink::Keyword});
  }
  std::ranges::for_each(line.accents, lay);
  return inks;
}

void paintText(const PaintContext &context, const Line &line, const Columns &columns,
               QPointF origin) {
  if (columns.empty())
    return;
  const std::vector<Ink> inks = inksOf(line, std::ranges::max(columns) + 1);
  const auto inkAt = [&](std::size_t column) {
    return columns[column] == LeftOut ? Ink::Aside
                                      : inks[static_cast<std::size_t>(columns[column])];
  };
  for (std::size_t begin = 0, end = 0; begin < columns.size(); begin = end) {
    QString run;
    for (; end < columns.size() && inkAt(end) == inkAt(begin); ++end)
      run += columns[end] == LeftOut ? QChar(u'…') : line.text[columns[end]];
    if (!run.trimmed().isEmpty())
      context.text(origin + QPointF(static_cast<double>(begin) * font::advance(), 0), run,
                   inkAt(begin) == Ink::Keyword ? font::boldCode() : font::code(),
                   colourOf(inkAt(begin), context.theme));
  }
}

std::optional<OnTheWay::Role> roleOf(const Line &line, const Highlight &highlight) {
  const auto *id = line.thing ? std::get_if<trace::InstructionId>(&*line.thing) : nullptr;
  const auto first = id != nullptr ? highlight.lower_bound(OnTheWay{*id}) : highlight.end();
  const auto *part = first != highlight.end() ? std::get_if<OnTheWay>(&*first) : nullptr;
  return part != nullptr && part->instruction == *id ? std::optional(part->role) : std::nullopt;
}

/// The index of the character that is painted at `x`.
qsizetype characterAt(const Line &line, const QRectF &row, double x) {
  const Columns columns = fit(line, row);
  const double column = (x - row.left() - SignWidth) / font::advance();
  return column >= 0 && column < static_cast<double>(columns.size())
             ? columns[static_cast<std::size_t>(column)]
             : LeftOut;
}

} // namespace

void paintLine(const PaintContext &context, const Line &line, const QRectF &row) {
  const Theme &theme = context.theme;
  QPainter &painter = context.painter;
  const QColor colour = colourOf(line.mark, theme);
  context.shows(line.mark);
  if (line.mark != Mark::None)
    painter.fillRect(row, theme.tint(colour, 0.12F));
  constexpr std::size_t Few = 8; // More outlines in full strength would be a grid.
  const std::optional<OnTheWay::Role> role = roleOf(line, context.highlight);
  const QColor light = role ? colourOf(*role, theme) : theme.accent;
  if (context.isHighlighted(line.thing))
    context.box(row.adjusted(1, 0.5, -1, -0.5), 3, theme.tint(light, role ? 0.13F : 0.18F),
                QPen(theme.tint(light, context.highlight.size() > Few ? 0.4F : 1), 1));

  const QPointF origin(row.left() + SignWidth, row.top() + font::Baseline);
  const Columns columns = fit(line, row);
  /// The left of the first column that shows this character or a later one.
  const auto leftOf = [&](qsizetype index) {
    const auto column = std::ranges::find_if(columns, [&](qsizetype at) { return at >= index; });
    return origin.x() + static_cast<double>(column - columns.begin()) * font::advance();
  };
  for (qsizetype at = 0; !context.sought.isEmpty() &&
                         (at = line.text.indexOf(context.sought, at, Qt::CaseInsensitive)) >= 0;
       at += context.sought.size())
    context.box({QPointF(leftOf(at), row.top() + 1),
                 QPointF(leftOf(at + context.sought.size()), row.bottom() - 1)},
                2, theme.tint(theme.amber, 0.38F));
  if (line.mark != Mark::None)
    context.text({row.left() + 5, origin.y()}, signOf(line.mark), font::boldCode(), colour);
  else if (role)
    context.text({row.left() + 5, origin.y()}, signOf(*role), font::boldCode(), light);
  if (line.glued) {
    context.shows(LinkStyle::Glue);
    const QPointF joint(row.left() + SignWidth / 2, row.center().y());
    painter.setPen(penOf(LinkStyle::Glue, theme));
    painter.drawLine(joint + QPointF(0, 2), joint + QPointF(0, font::LineHeight - 2));
  }
  if (!line.former.isEmpty()) {
    const auto [from, to] = differingColumns(line.former, line.text);
    painter.fillRect(
        QRectF(leftOf(from), row.bottom() - 2, std::max(3.0, leftOf(to) - leftOf(from)), 1.5),
        colour);
  }
  paintText(context, line, columns, origin);
  if (line.mark == Mark::Removed)
    painter.fillRect(
        QRectF(origin.x(), row.center().y(), leftOf(line.text.size()) - origin.x(), 0.8), colour);
}

double widthForChange(const Line &line) {
  constexpr qsizetype Context = 12;
  constexpr qsizetype Most = 400;
  if (line.former.isEmpty())
    return 0;
  const auto [from, to] = differingColumns(line.former, line.text);
  return SignWidth + 1 +
         static_cast<double>(std::min({line.text.size(), to - from + Context, Most})) *
             font::advance();
}

QString tooltipOf(const Line &line) {
  if (!line.whole.isEmpty())
    return line.whole;
  return line.former.isEmpty() ? line.text : line.text + "\nwas: " + line.former;
}

RegisterWord wordAt(const Line &line, const QRectF &row, double x) {
  static const QRegularExpression Word(R"([%$]?\w+)");
  const qsizetype at = characterAt(line, row, x);
  for (const QRegularExpressionMatch &match : Word.globalMatch(line.text))
    if (match.capturedStart() <= at && at < match.capturedEnd())
      return {match.captured(), at < line.text.indexOf(" = ")};
  return {};
}

QString tooltipAt(const Line &line, const QRectF &row, double x) {
  const qsizetype at = characterAt(line, row, x);
  const bool isName = std::ranges::any_of(
      line.accents, [&](const Accent &one) { return one.from <= at && at < one.to; });
  const QString meaning = isName || line.tone == Tone::Source || line.tone == Tone::Assembly
                              ? QString()
                              : explainTermAt(line.text, at);
  return meaning.isEmpty() ? tooltipOf(line) : meaning + "\n\n" + tooltipOf(line);
}

} // namespace cglens::views
