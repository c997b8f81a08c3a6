#include "views/registers/range_listing.h"

#include "engine/analysis/registers/liveness.h"

namespace cglens::views {

using trace::BlockId;
using trace::InstructionId;

RangeListing::RangeListing(const replay::Cursor &cursor, const CodeLines &code,
                           std::size_t blankRows)
    : rows(blankRows, Row{.original = QString()}) {
  const analysis::SlotNumbers slots = analysis::slotNumbersOf(cursor.state());
  const auto gutter = [](const auto &numbers, auto id) {
    const auto found = numbers.find(id);
    return found != numbers.end() ? QString("%1B").arg(found->second) : QString();
  };
  for (const BlockId block : code.blocks()) {
    const std::size_t heading = rows.size();
    rows.push_back(
        {{qt(code.namesFor(block).heading(block)) + ":", Tone::Strong, Mark::None, block},
         gutter(slots.blocks, block),
         true});
    if (const std::optional<Line> liveIns = code.liveInsOf(block))
      code.style().apply(rows.emplace_back(Row{*liveIns}).line);
    for (Line &line : code.linesOf(block)) {
      const auto id = std::get<InstructionId>(line.thing.value_or(InstructionId()));
      rowOf[id] = rows.size();
      if (line.mark != Mark::Removed)
        noteUses(cursor.state()[id]);
      code.style().apply(line);
      rows.push_back({std::move(line), gutter(slots.instructions, id)});
    }
    extents[block] = {heading, rows.size() - 1};
  }
}

void RangeListing::noteUses(const trace::Instruction &instruction) {
  if (instruction.is(trace::Instruction::Debug) || instruction.is(trace::Instruction::Phi))
    return;
  for (const trace::Operand &operand : instruction.operands)
    if (const auto value = analysis::valueOf(operand);
        value && !operand.is(trace::Operand::Def) && !operand.is(trace::Operand::Undef))
      uses[*value].insert(rows.size());
}

std::optional<std::pair<std::size_t, std::size_t>>
RangeListing::rowsOf(const analysis::Span &span) const {
  const auto extent = extents.find(span.block);
  if (extent == extents.end())
    return std::nullopt;
  const auto rowOr = [&](InstructionId id, std::size_t otherwise) {
    const auto found = rowOf.find(id);
    return found != rowOf.end() ? found->second : otherwise;
  };
  const std::size_t first = rowOr(span.from, extent->second.first);
  return std::pair(first, std::max(first, rowOr(span.to, extent->second.second)));
}

} // namespace cglens::views
