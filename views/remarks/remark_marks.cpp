#include "views/remarks/remark_marks.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/remarks/remarks.h"
#include "views/panes/article.h"
#include "views/source/source_text.h"

namespace cglens::views {
namespace {

using analysis::PlacedRemark;
using Some = std::vector<const PlacedRemark *>;
using Type = trace::event::Remark::Type;

/// One that has no place in the file on show goes by the first line of its code. 0 if there is
/// none.
std::uint32_t lineOf(const PlacedRemark &placed, const SourceText &source) {
  const trace::event::Remark &remark = *placed.remark;
  if (remark.line && source.isNamed(remark.file))
    return *remark.line;
  if (!remark.block)
    return source.start();
  for (const trace::InstructionId id :
       remark.instruction ? std::vector{remark.instruction} : placed.code)
    if (const std::uint32_t line = source.lineOf(id))
      return line;
  return 0;
}

template <class Test> Some remarksWhere(const replay::Timeline &timeline, Test test) {
  Some some;
  for (const PlacedRemark &placed : timeline.derived<analysis::Remarks>().all)
    if (test(placed))
      some.push_back(&placed);
  return some;
}

void addToTooltip(Line &line, const Some &some) {
  constexpr std::size_t Most = 12;
  if (line.whole.isEmpty())
    line.whole = line.text.trimmed();
  for (const PlacedRemark *placed : std::span(some).first(std::min(some.size(), Most)))
    line.whole += "\n" + qt(placed->text());
}

void describe(Article &article, const replay::Cursor &cursor, const Some &some) {
  if (!some.empty())
    article.section("Remarks");
  for (const PlacedRemark *placed : some)
    article.link(qt(cursor.timeline().pass(placed->step).spelling()), placed->step,
                 qt(placed->text()), placed->step == cursor.index());
}

} // namespace

RemarkedSource::RemarkedSource(const replay::Timeline &timeline) {
  const SourceText &source = timeline.derived<SourceText>();
  std::map<std::size_t, Some> byRow;
  for (const PlacedRemark &placed : timeline.derived<analysis::Remarks>().all)
    if (const auto row = source.rowOf(lineOf(placed, source)))
      byRow[*row].push_back(&placed);
  for (const auto &[index, some] : byRow) {
    const auto has = [&](Type type) {
      return std::ranges::any_of(
          some, [&](const PlacedRemark *one) { return one->remark->type == type; });
    };
    Row &row = rows[index] = source.row(index);
    row.tag = qt(analysis::counted(some.size(), "remark"));
    row.tagColour = has(Type::Missed)   ? &Theme::amber
                    : has(Type::Passed) ? &Theme::green
                                        : &Theme::dim;
    addToTooltip(row.line, some);
  }
}

void markRemarksInHeading(Row &row, trace::BlockId block, const replay::Timeline &timeline) {
  const Some some =
      remarksWhere(timeline, [&](const PlacedRemark &placed) { return placed.heir == block; });
  if (some.empty())
    return;
  const qsizetype start = row.line.text.size();
  row.line.text += " · " + qt(analysis::counted(some.size(), "remark"));
  row.line.accents.push_back({start, row.line.text.size(), Ink::Number});
  addToTooltip(row.line, some);
}

void describeRemarks(Article &article, const replay::Cursor &cursor, trace::BlockId block) {
  describe(article, cursor, remarksWhere(cursor.timeline(), [&](const PlacedRemark &placed) {
             return placed.heir == block || placed.remark->block == block;
           }));
}

void describeRemarks(Article &article, const replay::Cursor &cursor, SourceLine line) {
  const SourceText &source = cursor.timeline().derived<SourceText>();
  describe(article, cursor, remarksWhere(cursor.timeline(), [&](const PlacedRemark &placed) {
             return lineOf(placed, source) == line.number;
           }));
}

} // namespace cglens::views
