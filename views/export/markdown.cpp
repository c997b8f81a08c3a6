#include "views/export/markdown.h"

#include "views/export/formats.h"

#include <QRegularExpression>

namespace cglens::views {

namespace {

/// A line of a listing. Two with the same owner and text are the same line.
struct DiffLine {
  Thing owner;
  QString text;
  QString heading; ///< Of its block.
  char sign = ' ';
};

std::vector<DiffLine> linesOfCode(const replay::State &state, const replay::Names &names) {
  std::vector<DiffLine> lines;
  for (const trace::BlockId block : state.presentBlocks()) {
    const QString heading = qt(names.heading(block));
    lines.push_back({block, heading + ":", heading});
    const trace::Block &header = *state[block].header;
    if (state.level == trace::Level::Machine && !header.successors.empty())
      lines.push_back({block, "  successors: " + qt(names.successors(header)), heading});
    if (!header.liveIns.empty())
      lines.push_back({block, "  liveins: " + qt(names.liveIns(header)), heading});
    for (const trace::InstructionId id : state[block].code)
      lines.push_back({id, "  " + qt(names.text(id)), heading});
  }
  return lines;
}

std::vector<DiffLine> linesOfDag(const replay::State &state, const replay::Names &names) {
  std::vector<DiffLine> lines;
  for (const auto &[node, erased] : state.dag.nodes)
    if (node != nullptr && !erased && !node->passive)
      lines.push_back(
          {node->id, qt(names.text(*node)), "DAG of " + qt(names.block(state.dag.block))});
  return lines;
}

/// The lines that both have, as far as they keep their order: pairs of indices, rising in both.
std::vector<std::pair<std::size_t, std::size_t>> commonLines(const std::vector<DiffLine> &before,
                                                             const std::vector<DiffLine> &after) {
  std::map<std::pair<Thing, QString>, std::size_t> places;
  for (std::size_t index = 0; index < before.size(); ++index)
    places.emplace(std::pair(before[index].owner, before[index].text), index);
  struct Match {
    std::size_t before;
    std::size_t after;
    std::size_t previous;
  };
  std::vector<Match> matches;
  std::vector<std::size_t> ends; // Of the best rising run of each length.
  for (std::size_t index = 0; index < after.size(); ++index)
    if (const auto was = places.find({after[index].owner, after[index].text});
        was != places.end()) {
      const auto end = std::ranges::lower_bound(
          ends, was->second, {}, [&](std::size_t match) { return matches[match].before; });
      matches.push_back({was->second, index, end == ends.begin() ? SIZE_MAX : end[-1]});
      (end == ends.end() ? ends.emplace_back() : *end) = matches.size() - 1;
    }
  std::vector<std::pair<std::size_t, std::size_t>> common;
  for (std::size_t at = ends.empty() ? SIZE_MAX : ends.back(); at != SIZE_MAX;
       at = matches[at].previous)
    common.emplace_back(matches[at].before, matches[at].after);
  std::ranges::reverse(common);
  return common;
}

QStringList diffOf(const std::vector<DiffLine> &before, const std::vector<DiffLine> &after) {
  constexpr std::ptrdiff_t Context = 3;
  std::vector<DiffLine> merged;
  auto common = commonLines(before, after);
  common.emplace_back(before.size(), after.size());
  for (std::size_t old = 0, now = 0; const auto &[nextOld, nextNow] : common) {
    for (; old < nextOld; ++old)
      merged.emplace_back(before[old]).sign = '-';
    for (; now < nextNow; ++now)
      merged.emplace_back(after[now]).sign = '+';
    if (++old <= before.size())
      merged.push_back(after[now++]);
  }
  QStringList text;
  bool adjoins = false;
  for (auto line = merged.begin(); line != merged.end(); ++line) {
    const bool shown = std::any_of(line - std::min(Context, line - merged.begin()),
                                   line + std::min(Context + 1, merged.end() - line),
                                   [](const DiffLine &one) { return one.sign != ' '; });
    if (!std::exchange(adjoins, shown) && shown)
      text << "@@ " + QString(line->heading).replace('\n', ' ') + " @@";
    for (const QString &part : shown ? line->text.split('\n') : QStringList())
      text << line->sign + part;
  }
  return text;
}

QStringList diffAt(const replay::Cursor &cursor) {
  const replay::State &before = cursor.before();
  if (cursor.index() == 0)
    return {};
  if (QStringList code = diffOf(linesOfCode(before, cursor.namesBefore()),
                                linesOfCode(cursor.state(), cursor.names()));
      !code.isEmpty())
    return code;
  return diffOf(before.dag.firstNode == cursor.state().dag.firstNode
                    ? linesOfDag(before, cursor.namesBefore())
                    : std::vector<DiffLine>(),
                linesOfDag(cursor.state(), cursor.names()));
}

/// No markup, and on a forge no link to a user or an issue, and no formula.
QString plainMarkdown(const QString &text) {
  static const QRegularExpression Name(R"([$@#][\w.$]*\w)");
  static const QRegularExpression Special(R"([\\`*_\[\]<>|~&!#$@]|^[-+=]|(?<=\d)[.)](?= )|:(?=/))");
  const QString line = text.simplified();
  QString result;
  qsizetype done = 0;
  const auto addUpTo = [&](qsizetype end) {
    qsizetype from = done;
    for (const QRegularExpressionMatch &match : Special.globalMatch(line.left(end), done)) {
      result += line.mid(from, match.capturedStart() - from) + '\\';
      from = match.capturedStart();
    }
    result += line.mid(from, end - from);
  };
  for (const QRegularExpressionMatch &name : Name.globalMatch(line)) {
    addUpTo(name.capturedStart());
    result += (result.endsWith('`') ? " `" : "`") + name.captured() + '`';
    done = name.capturedEnd();
  }
  addUpTo(line.size());
  return result;
}

} // namespace

QByteArray markdownOf(const Snapshot &snapshot) {
  if (!snapshot.timeline)
    throw ExportError("this picture is of no step, so it has no Markdown");
  QStringList paragraphs{"### " + plainMarkdown(snapshot.title), plainMarkdown(snapshot.summary)};
  for (const QString &remark : snapshot.remarks)
    paragraphs << "> " + plainMarkdown(remark);
  for (const Annotation &note : snapshot.annotations)
    if (!note.text.isEmpty() && note.step == snapshot.step)
      paragraphs << "> " + plainMarkdown(note.subject + ": " + note.text);
  const QString diff = diffAt(replay::Cursor(snapshot.timeline, snapshot.step)).join('\n');
  QString fence = "```";
  while (diff.contains(fence))
    fence += '`';
  paragraphs << (diff.isEmpty() ? "It changes no code." : fence + "diff\n" + diff + '\n' + fence)
             << "*" + plainMarkdown(snapshot.provenance) + "*";
  return (paragraphs.join("\n\n") + '\n').toUtf8();
}

} // namespace cglens::views
