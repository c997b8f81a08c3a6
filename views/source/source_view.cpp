// The Source view, and what `show` gives of it.
#include "views/answers/json.h"
#include "views/registry.h"
#include "views/remarks/remark_marks.h"
#include "views/source/source_text.h"

namespace cglens::views {
namespace {

Rows rowsOf(const replay::Cursor &cursor, bool withRemarks, std::optional<std::size_t> marked) {
  static const std::map<std::size_t, Row> None;
  const SourceText &source = cursor.timeline().derived<SourceText>();
  const auto &remarked = withRemarks ? cursor.timeline().derived<RemarkedSource>().rows : None;
  std::vector<Rows::Outline> outlines;
  outlines.reserve(source.size());
  for (std::size_t row = 0; row < source.size(); ++row)
    outlines.push_back({source.lineAt(row)});
  const Mark mark =
      cursor.step().as<trace::event::Crash>() != nullptr ? Mark::Faulty : Mark::Picked;
  return {std::move(outlines),
          [owner = cursor.sharedTimeline(), &source, &remarked, marked, mark](std::size_t index) {
            Row row = remarked.contains(index) ? remarked.at(index) : source.row(index);
            if (index == marked)
              row.line.mark = mark;
            return row;
          },
          {source.longestRow(), source.size() - 1}};
}

Scene sourceScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const SourceText &source = cursor.timeline().derived<SourceText>();
  if (source.size() == 0)
    return {source.caveat()};
  std::optional<std::size_t> focus = source.rowOf(source.lineOf(placeOf(cursor).instruction));
  if (const auto *error = cursor.step().as<trace::event::Crash>();
      error != nullptr && error->line && source.isNamed(error->file))
    focus = source.rowOf(*error->line);
  const bool inferred = source.isInferred() && source.hasCode();
  return {.content = std::make_shared<Sheet>(
              rowsOf(cursor, options.showRemarks && !options.hidesClues, focus),
              focus ? focus : source.rowOf(source.start())),
          .heading = source.name() + (inferred ? " · lines inferred" : ""),
          .subject = "source " + source.name(),
          .caveat = source.caveat()};
}

QJsonObject sourceJson(const replay::Cursor &cursor) {
  const SourceText &source = cursor.timeline().derived<SourceText>();
  const auto lineJson = [&](std::uint32_t line) {
    std::vector<trace::InstructionId> ids = source.instructionsAt(line);
    std::erase_if(ids, [&](trace::InstructionId id) { return !cursor.state().has(id); });
    const auto row = source.rowOf(line);
    return QJsonObject{{"line", json(line)},
                       {"text", row ? QJsonValue(source.row(*row).line.text) : QJsonValue()},
                       {"instruction_ids", jsonArray(ids)}};
  };
  return {{"file", source.name()},
          {"inferred", source.isInferred()},
          {"lines", jsonArray(source.linesWithCode(), lineJson)},
          {"notice", source.caveat().isEmpty() ? QJsonValue() : source.caveat()}};
}

QStringList sourceText(const replay::Cursor &cursor) {
  const SourceText &source = cursor.timeline().derived<SourceText>();
  QStringList lines;
  if (!source.caveat().isEmpty())
    lines << source.caveat();
  for (const std::uint32_t line : source.linesWithCode())
    if (const auto row = source.rowOf(line))
      lines << QString::number(line).rightJustified(5) + "  " + source.row(*row).line.text;
  return lines;
}

} // namespace

template <> ViewInfo describeView<View::Source>() {
  return {.name = "source",
          .title = "Source",
          .place = Place::First,
          .subject = std::nullopt,
          .make = sourceScene,
          .json = sourceJson,
          .text = sourceText,
          .accompanies = {Topic::Result},
          .notInLogs = "the source, or the assembly that it became"};
}

} // namespace cglens::views
