#include "views/selection/dag/value_scene.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/selection/generic_steps.h"
#include "views/canvas/code_style.h"
#include "views/step_place.h"

#include <QRegularExpression>

namespace cglens::views {
namespace {

using replay::Change;
using trace::Instruction;
using trace::InstructionId;
using trace::Operand;

/// The steps from GlobalISel's first pass to its last.
struct GenericSpan {
  explicit GenericSpan(const replay::Timeline &timeline) {
    for (replay::StepIndex index = 0; index < timeline.size(); ++index)
      if (timeline[index].is(trace::Family::Gisel)) {
        first = std::min(first, index);
        last = index;
      }
    last = timeline.outermost(last);
  }
  replay::StepIndex first = SIZE_MAX;
  replay::StepIndex last = 0;
};

template <class Use> void forEachRegister(const Instruction &instruction, bool defs, Use use) {
  for (const Operand &operand : instruction.operands)
    if (operand.kind == trace::OperandKind::VirtualRegister && operand.is(Operand::Def) == defs)
      use(operand.value);
}

class ValueGraph {
public:
  ValueGraph(const replay::Cursor &cursor, const SceneOptions &options)
      : cursor_(cursor), style_(cursor, options.fullPrint), fullPrint_(options.fullPrint) {
    for (const replay::InstructionState &one : cursor.state().instructions)
      if (one.block && isConstant(*one.version))
        constants_[one.version->operands.front().value] = qt(one.version->text).section(' ', -1);
  }

  void add(InstructionId id, bool gone, Mark mark) {
    const replay::State &state = gone ? cursor_.before() : cursor_.state();
    const Instruction &instruction = state[id];
    if (instruction.is(Instruction::Debug) ||
        (isConstant(instruction) && (mark == Mark::None || mark == Mark::Added) &&
         id != analysis::workedOn(cursor_.step())))
      return;
    const QString text = qt((gone ? cursor_.namesBefore() : cursor_.names()).text(id));
    const QString opcode = qt(instruction.opcode);
    const qsizetype at = text.indexOf(opcode);
    Card card{.thing = id,
              .title = opcode,
              .aside = text.left(at).section(" = ", 0, -2).replace(":_(", "("),
              .mark = mark,
              .tooltip = text};
    if (mark == Mark::Edited && cursor_.before().has(id) &&
        cursor_.before()[id].opcode != instruction.opcode)
      card.tag = "was " + qt(cursor_.before()[id].opcode);
    else if (mark != Mark::Edited)
      card.tag = mark == Mark::Added ? "new" : gone ? "gone" : mark == Mark::Faulty ? "fails" : "";
    if (const QString operands = operandsOf(text.mid(at + opcode.size())); !operands.isEmpty())
      style_.nameRegisters(card.lines.emplace_back(Line{operands}));
    if (mark != Mark::None)
      graph_.focus.insert(id == analysis::workedOn(cursor_.step()) ? graph_.focus.begin()
                                                                   : graph_.focus.end(),
                          graph_.cards.size());
    forEachRegister(instruction, true,
                    [&](std::int64_t reg) { defs_.at(gone ? 1 : 0)[reg] = graph_.cards.size(); });
    drawn_.emplace_back(&instruction, gone);
    graph_.cards.push_back(std::move(card));
  }

  Graph take() {
    std::map<std::int64_t, std::size_t> physical;
    for (std::size_t card = 0; card < drawn_.size(); ++card) {
      const auto [instruction, gone] = drawn_[card];
      std::set<std::size_t> sources;
      forEachRegister(*instruction, false, [&](std::int64_t reg) {
        const auto &defs = defs_.at(gone && defs_[1].contains(reg) ? 1 : 0);
        if (const auto def = defs.find(reg); def != defs.end() && def->second != card)
          sources.insert(def->second);
      });
      // A physical register has the value that was last put in it.
      for (const Operand &operand : instruction->operands)
        if (operand.kind == trace::OperandKind::PhysicalRegister && !operand.is(Operand::Def) &&
            !gone)
          if (const auto def = physical.find(operand.value); def != physical.end())
            sources.insert(def->second);
      for (const Operand &operand : instruction->operands)
        if (operand.kind == trace::OperandKind::PhysicalRegister && operand.is(Operand::Def) &&
            !gone)
          physical[operand.value] = card;
      // What a PHI takes from its own block is of the turn before.
      if (!instruction->is(Instruction::Phi))
        for (const std::size_t source : sources)
          graph_.links.push_back({source, card, gone ? LinkStyle::Removed : LinkStyle::Data});
    }
    return std::move(graph_);
  }

private:
  static bool isConstant(const Instruction &instruction) {
    return (instruction.opcode == "G_CONSTANT" || instruction.opcode == "G_FCONSTANT") &&
           !instruction.operands.empty();
  }

  QString operandsOf(QString text) const {
    static const QRegularExpression Register(R"(%(\d+)(:\w+)?(\([^)]*\))?)");
    if (fullPrint_)
      return text.trimmed();
    text = text.section(" :: ", 0, 0).section(", implicit", 0, 0).trimmed();
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : Register.globalMatch(text)) {
      const auto constant = constants_.find(match.captured(1).toLongLong());
      result += text.mid(done, match.capturedStart() - done) +
                (constant != constants_.end() ? constant->second : "%" + match.captured(1));
      done = match.capturedEnd();
    }
    return result + text.mid(done);
  }

  const replay::Cursor &cursor_;
  CodeStyle style_;
  bool fullPrint_;
  Graph graph_;
  std::map<std::int64_t, QString> constants_;
  std::array<std::map<std::int64_t, std::size_t>, 2> defs_; ///< Those that stay, and those that go.
  std::vector<std::pair<const Instruction *, bool>> drawn_;
};

InstructionId culpritOf(const trace::Step &step) {
  if (const auto *crash = step.as<trace::event::Crash>())
    return crash->instruction;
  const auto *legalize = step.as<trace::event::GiselLegalize>();
  return step.as<trace::event::GiselFallback>() != nullptr ||
                 (legalize != nullptr && legalize->failed)
             ? analysis::workedOn(step)
             : InstructionId();
}

} // namespace

trace::BlockId genericBlock(const replay::Cursor &cursor) {
  const GenericSpan &span = cursor.timeline().derived<GenericSpan>();
  if (cursor.index() < span.first || cursor.index() > span.last)
    return {};
  const trace::BlockId block = placeOf(cursor).block;
  return cursor.state().has(block) && cursor.state()[block].header->level == trace::Level::Machine
             ? block
             : trace::BlockId();
}

Scene valueScene(const replay::Cursor &cursor, trace::BlockId block, const SceneOptions &options) {
  ValueGraph values(cursor, options);
  const InstructionId culprit = culpritOf(cursor.step());
  // A crash closes its whole pass, whose changes would hide the instruction at fault.
  const auto changeOf = [&](InstructionId id) {
    return culprit ? Change::None : cursor.changes().of(id);
  };
  for (const InstructionId id : cursor.state()[block].code)
    values.add(id, false,
               id == culprit                   ? Mark::Faulty
               : changeOf(id) == Change::Added ? Mark::Added
               : changeOf(id) != Change::None  ? Mark::Edited
                                               : Mark::None);
  if (cursor.before().has(block))
    for (const InstructionId id : cursor.before()[block].code)
      if (changeOf(id) == Change::Removed)
        values.add(id, true, Mark::Removed);
  Graph graph = values.take();
  const std::string name = cursor.names().block(block);
  if (graph.cards.empty())
    return {qt(name + " has no instructions but constants.")};
  return {std::move(graph),
          headingOf({name, "generic code",
                     analysis::counted(cursor.state()[block].code.size(), "instruction")}),
          QString("values %1").arg(block.index()),
          {{Mark::Added, "new"},
           {Mark::Edited, "edited"},
           {Mark::Removed, "gone"},
           {LinkStyle::Data, "value"}}};
}

} // namespace cglens::views
