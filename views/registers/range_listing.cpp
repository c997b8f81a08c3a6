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
        noteUses(cursor.state()[id], cursor.timeline());
      code.style().apply(line);
      rows.push_back({std::move(line), gutter(slots.instructions, id)});
    }
    extents[block] = {heading, rows.size() - 1};
  }
}

void RangeListing::noteUses(const trace::Instruction &instruction,
                            const replay::Timeline &timeline) {
  if (instruction.is(trace::Instruction::Debug) || instruction.is(trace::Instruction::Phi))
    return;
  for (const trace::Operand &operand : instruction.operands)
    if (operand.kind == trace::OperandKind::RegisterMask)
      calls_.emplace_back(rows.size(), &timeline.function().masks[operand.value]);
    else if (const auto value = analysis::valueOf(operand);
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

std::vector<Reach> RangeListing::reachesOf(const std::vector<analysis::Span> &spans) const {
  constexpr double Dead = 0.35;
  std::vector<Reach> all;
  for (const analysis::Span &span : spans)
    if (const auto covered = rowsOf(span)) {
      const double top = static_cast<double>(covered->first) + (span.from ? 0.5 : 0);
      const double bottom =
          std::max(top + Dead, static_cast<double>(covered->second) + (span.to ? 0.5 : 1));
      if (!all.empty() && all.back().second == top)
        all.back().second = bottom;
      else
        all.emplace_back(top, bottom);
    }
  return all;
}

std::vector<std::size_t> RangeListing::rowsThatClobber(trace::PhysicalRegister reg) const {
  std::vector<std::size_t> found;
  for (const auto &[row, mask] : calls_)
    if (mask->clobbers(reg))
      found.push_back(row);
  return found;
}

void addDemand(std::vector<std::int32_t> &changes, Reach reach, std::size_t registers) {
  constexpr double After = 0.75;
  changes[static_cast<std::size_t>(std::ceil(reach.first - After))] += static_cast<int>(registers);
  changes[static_cast<std::size_t>(std::ceil(reach.second - After))] -= static_cast<int>(registers);
}

} // namespace cglens::views
