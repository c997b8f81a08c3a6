#include "views/registers/range_listing.h"

#include "engine/analysis/registers/liveness.h"

namespace cglens::views {

using trace::BlockId;
using trace::InstructionId;

template <class Visit> void RangeListing::forEachOperand(Visit visit) const {
  const replay::State &state = code().cursor().state();
  for (std::size_t row = 0; row < size(); ++row)
    if (const InstructionId id = plan_.entries()[row].instruction;
        state.has(id) && !state.is(id, trace::Instruction::Debug) &&
        !state.is(id, trace::Instruction::Phi))
      for (const trace::Operand &operand : state[id].operands)
        visit(operand, row);
}

RangeListing::RangeListing(const replay::Cursor &cursor, const SceneOptions &options,
                           std::size_t blankRows)
    : plan_(cursor, options), rows_(cursor.state().instructions.size(), NoRow),
      extents_(cursor.state().blocks.size(), {NoRow, NoRow}) {
  while (size() < blankRows)
    plan_.add({});
  for (const BlockId block : code().blocks()) {
    const std::size_t heading = size();
    plan_.addBlock(block, /*withSuccessors=*/false);
    extents_[block.index()] = {heading, size() - 1};
  }
  for (std::uint32_t row = 0; row < size(); ++row)
    if (const InstructionId id = plan_.entries()[row].instruction)
      rows_[id.index()] = row;
  forEachOperand([&](const trace::Operand &operand, std::size_t row) {
    if (operand.kind == trace::OperandKind::RegisterMask)
      calls_.emplace_back(row, &cursor.timeline().function().masks[operand.value]);
  });
}

Rows RangeListing::rows() const {
  return plan_.finish([slots = std::make_shared<analysis::SlotNumbers>(
                           analysis::slotNumbersOf(code().cursor().state()))](
                          const CodeRows::Entry &entry, const CodeLines &lines) {
    const auto gutter = [](const auto &numbers, auto id) {
      const auto found = numbers.find(id);
      return found != numbers.end() ? QString("%1B").arg(found->second) : QString();
    };
    Row row = CodeRows::plainRow(entry, lines);
    row.gutter = row.heading ? gutter(slots->blocks, entry.block)
                             : gutter(slots->instructions, entry.instruction);
    return row;
  });
}

std::vector<std::pair<analysis::Value, std::size_t>> RangeListing::uses() const {
  std::vector<std::pair<analysis::Value, std::size_t>> all;
  forEachOperand([&](const trace::Operand &operand, std::size_t row) {
    if (const auto value = analysis::valueOf(operand);
        value && !operand.is(trace::Operand::Def) && !operand.is(trace::Operand::Undef))
      all.emplace_back(*value, row);
  });
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

std::optional<std::pair<std::size_t, std::size_t>>
RangeListing::rowsOf(const analysis::Span &span) const {
  if (span.block.index() >= extents_.size() || extents_[span.block.index()].first == NoRow)
    return std::nullopt;
  const auto [heading, end] = extents_[span.block.index()];
  const auto rowOr = [&](InstructionId id, std::size_t otherwise) -> std::size_t {
    return id.index() < rows_.size() && rows_[id.index()] != NoRow ? rows_[id.index()] : otherwise;
  };
  const std::size_t first = rowOr(span.from, heading);
  return std::pair(first, std::max(first, rowOr(span.to, end)));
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
