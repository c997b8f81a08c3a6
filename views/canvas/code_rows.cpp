#include "views/canvas/code_rows.h"

namespace cglens::views {

using Part = CodeRows::Entry::Part;

CodeRows::CodeRows(const replay::Cursor &cursor, const SceneOptions &options)
    : source_(std::make_shared<Source>(cursor, options)) {}

void CodeRows::addBlock(trace::BlockId block, bool withSuccessors) {
  add({Part::Heading, block});
  if (withSuccessors && code().listsSuccessors(block))
    add({Part::Successors, block});
  if (code().listsLiveIns(block))
    add({Part::LiveIns, block});
  for (const trace::InstructionId id : code().codeOf(block))
    add({Part::Instruction, block, id});
}

Row CodeRows::plainRow(const Entry &entry, const CodeLines &code) {
  const auto [part, block, instruction] = entry;
  if (part == Part::Blank)
    return {.original = QString()};
  if (part == Part::Heading)
    return {
        .line = {qt(code.namesFor(block).heading(block)) + ":", Tone::Strong, Mark::None, block},
        .heading = true};
  Line line = part == Part::Instruction  ? code.lineOf(instruction)
              : part == Part::Successors ? code.successorsOf(block).value_or(Line())
                                         : code.liveInsOf(block).value_or(Line());
  code.style().apply(line);
  return {std::move(line)};
}

// A line is shortened by its opcode's rules. The last ones have the widest numbers beside them, and
// an edited one may need room for its change.
std::vector<std::size_t> CodeRows::samples() const {
  constexpr std::size_t Some = 64;
  const replay::State &state = source_->cursor->state();
  Longest longest;
  std::vector<std::size_t> rows;
  static constexpr std::array<char, 3> Kinds{};
  for (std::size_t row = 0; row < entries_.size(); ++row) {
    const auto [part, block, id] = entries_[row];
    if (part == Part::Instruction) {
      longest.offer(&state[id].opcode.text(), state[id].text.size(), row);
    } else if (part != Part::Blank) {
      const trace::Block &header = *state[block].header;
      const std::array lengths{header.label.size(), header.successors.size(),
                               header.liveIns.size()};
      const std::size_t kind = static_cast<std::size_t>(part) - 1;
      longest.offer(&Kinds.at(kind), lengths.at(kind), row);
    }
    if (row + Some >= entries_.size() || (part == Part::Instruction && rows.size() < Some &&
                                          code().changes().of(id) == replay::Change::Edited))
      rows.push_back(row);
  }
  std::ranges::copy(longest.rows(), std::back_inserter(rows));
  return rows;
}

Rows CodeRows::finish(Make make) const {
  std::vector<Rows::Outline> outlines;
  outlines.reserve(entries_.size());
  for (const auto [part, block, instruction] : entries_)
    outlines.push_back(part == Part::Heading       ? Rows::Outline{block, true}
                       : part == Part::Instruction ? Rows::Outline{instruction}
                                                   : Rows::Outline{});
  return {std::move(outlines),
          [source = source_, entries = entries_, make = std::move(make)](std::size_t row) {
            return make(entries[row], source->code);
          },
          samples()};
}

} // namespace cglens::views
