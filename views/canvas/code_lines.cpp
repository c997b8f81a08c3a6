#include "views/canvas/code_lines.h"

#include "engine/analysis/scheduling/pipelining/pipelined_loops.h"

#include <unordered_map>

namespace cglens::views {
namespace {

using replay::Change;

/// `now`, with each element of `former` that is `gone` put back after its old predecessor.
template <class Id, class Gone>
std::vector<Id> withErased(const std::vector<Id> &former, const std::vector<Id> &now, Gone gone) {
  if (std::ranges::none_of(former, gone))
    return now;
  std::unordered_map<Id, std::vector<Id>> following{{Id(), {}}};
  for (const Id id : now)
    following[id];
  Id survivor;
  for (const Id id : former)
    if (gone(id))
      following[survivor].push_back(id);
    else if (following.contains(id))
      survivor = id;
  std::vector<Id> all = following[Id()];
  for (const Id id : now) {
    all.push_back(id);
    all.insert(all.end(), following[id].begin(), following[id].end());
  }
  return all;
}

} // namespace

CodeLines::CodeLines(const replay::Cursor &cursor, bool showDebug, bool fullPrint)
    : cursor_(cursor), changes_(&cursor.changes()), showDebug_(showDebug),
      style_(cursor, fullPrint) {
  // When IR becomes machine code everything is new, and marking it all would say nothing.
  static const replay::Changes None;
  if (cursor.step().depth == 0 && cursor.before().level != cursor.state().level)
    changes_ = &None;
}

std::vector<trace::BlockId> CodeLines::blocks() const {
  return withErased(cursor_.before().layout(cursor_.state().level), cursor_.state().presentBlocks(),
                    [&](trace::BlockId id) { return changes_->of(id) == Change::Removed; });
}

Mark CodeLines::markOf(trace::BlockId block) const {
  const auto *crash = cursor_.step().as<trace::event::Crash>();
  return crash != nullptr && std::ranges::count(crash->blocks, block) > 0
             ? Mark::Faulty
             : views::markOf(changes_->of(block));
}

const replay::Names &CodeLines::namesFor(trace::BlockId block) const {
  return cursor_.state().has(block) ? cursor_.names() : cursor_.namesBefore();
}

Line CodeLines::lineOf(trace::InstructionId id) const {
  const bool erased = changes_->of(id) == Change::Removed;
  const trace::Instruction &instruction = (erased ? cursor_.before() : cursor_.state())[id];
  Line line{.text = qt((erased ? cursor_.namesBefore() : cursor_.names()).text(instruction)),
            .tone = instruction.is(trace::Instruction::Debug) ? Tone::Faint : Tone::Code,
            .mark = views::markOf(changes_->of(id)),
            .thing = id,
            .opcode = qt(instruction.opcode)};
  if (const auto *crash = cursor_.step().as<trace::event::Crash>();
      crash != nullptr && crash->instruction == id)
    line.mark = Mark::Faulty;
  if (line.mark == Mark::Edited)
    line.former = qt(cursor_.namesBefore().text(id));
  // An IR debug record names its variable only by number.
  if (instruction.debugValue && cursor_.state().level == trace::Level::Ir) {
    const auto &variables = cursor_.timeline().function().variables;
    const QString name = " ; " + qt(variables[instruction.debugValue->variable.index()].name);
    line.text += name;
    line.former += line.former.isEmpty() ? "" : name;
  }
  if (instruction.is(trace::Instruction::InsideBundle)) {
    line.text.prepend("  ");
    line.former.prepend(line.former.isEmpty() ? "" : "  ");
  }
  return line;
}

QString CodeLines::partOf(trace::BlockId block) const {
  return cursor_.pass().name == "pipeliner"
             ? qt(cursor_.timeline().derived<analysis::PipelinedLoops>().partOf(block))
             : QString();
}

void CodeLines::addStage(Line &line) const {
  const auto *id = line.thing ? std::get_if<trace::InstructionId>(&*line.thing) : nullptr;
  if (id == nullptr || cursor_.pass().name != "pipeliner")
    return;
  const auto *place = cursor_.timeline().derived<analysis::PipelinedLoops>().placeOf(*id);
  if (place == nullptr || place->step > cursor_.index() ||
      cursor_.state()[*id].is(trace::Instruction::Phi))
    return;
  const QString label = QString("stage %1  ").arg(place->issue.stage);
  for (Accent &accent : line.accents)
    accent = {accent.from + label.size(), accent.to + label.size(), accent.ink};
  line.accents.push_back({0, label.size(), Ink::Variable});
  line.text.prepend(label);
  line.former.prepend(line.former.isEmpty() ? "" : label);
}

std::optional<Line> CodeLines::headerLine(trace::BlockId block, const char *label,
                                          std::string (replay::Names::*spell)(const trace::Block &)
                                              const) const {
  if (cursor_.state().level == trace::Level::Ir || !cursor_.state().has(block))
    return std::nullopt;
  // Today's names on both sides, so that renumbering is no change.
  const QString now = qt((cursor_.names().*spell)(*cursor_.state()[block].header));
  QString was = now;
  if (changes_->of(block) != Change::None)
    was = cursor_.before().has(block)
              ? qt((cursor_.names().*spell)(*cursor_.before()[block].header))
              : "";
  if (now == was)
    return now.isEmpty() ? std::nullopt : std::optional(Line{label + now, Tone::Faint});
  if (now.isEmpty() || was.isEmpty())
    return Line{label + was + now, Tone::Faint, now.isEmpty() ? Mark::Removed : Mark::Added};
  return Line{
      .text = label + now, .tone = Tone::Faint, .mark = Mark::Edited, .former = label + was};
}

std::optional<Line> CodeLines::successorsOf(trace::BlockId block) const {
  return headerLine(block, "successors: ", &replay::Names::successors);
}

std::optional<Line> CodeLines::liveInsOf(trace::BlockId block) const {
  return headerLine(block, "liveins: ", &replay::Names::liveIns);
}

std::vector<trace::InstructionId> CodeLines::codeOf(trace::BlockId block) const {
  static const std::vector<trace::InstructionId> None;
  const auto erased = [&](trace::InstructionId id) { return changes_->of(id) == Change::Removed; };
  const bool touched = changes_->of(block) != Change::None && cursor_.before().has(block);
  std::vector<trace::InstructionId> code = withErased(touched ? cursor_.before()[block].code : None,
                                                      cursor_.state()[block].code, erased);
  if (!showDebug_)
    std::erase_if(code, [&](trace::InstructionId id) {
      return cursor_.state().is(id, trace::Instruction::Debug);
    });
  return code;
}

std::vector<Line> CodeLines::linesOf(trace::BlockId block) const {
  std::vector<Line> lines;
  for (const trace::InstructionId id : codeOf(block))
    lines.push_back(lineOf(id));
  return lines;
}

} // namespace cglens::views
