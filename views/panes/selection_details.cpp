#include "views/panes/selection_details.h"

#include "engine/analysis/cfg/motion/frequencies.h"
#include "engine/analysis/registers/liveness.h"
#include "engine/analysis/registers/range_index.h"
#include "engine/analysis/registers/register_history.h"
#include "engine/analysis/selection/refusals.h"
#include "views/flow/operands.h"
#include "views/frame/slot_details.h"
#include "views/relatives.h"
#include "views/remarks/remark_marks.h"
#include "views/scheduling/region_cursor.h"
#include "views/scheduling/unit_details.h"
#include "views/thing_names.h"
#include "views/variables/variable_details.h"

#include "engine/analysis/emission/assembly_listing.h"
#include "engine/analysis/narration/wording.h"
#include "views/canvas/code_style.h"
#include "views/source/source_text.h"
#include <QFileInfo>

namespace cglens::views {
namespace {

QString sourceOf(const replay::Timeline &timeline, const trace::Location &location) {
  if (!location.scope || location.line == 0)
    return {};
  const QFileInfo file(qt(timeline.function().scopes[location.scope.index()].file));
  return file.fileName() + ":" + QString::number(location.line);
}

void addRefusals(Article &article, const replay::Cursor &cursor, trace::NodeId id) {
  const std::vector<analysis::Refusal> refusals = analysis::refusalsOf(cursor.timeline(), id);
  if (refusals.empty())
    return;
  article.section("Why not?");
  article.aside(
      "Each time that the combiner came to it, and no rule took it. LLVM gives no reason; "
      "rules often ask about these facts.");
  for (const analysis::Refusal &one : refusals)
    article.link(qt(one.round), one.step, qt(one.facts));
}

} // namespace

void SelectionDetails::write(Article &article, const replay::Cursor &cursor,
                             const Highlight &highlight) {
  cursor_ = &cursor;
  highlight_ = &highlight;
  article.setRegisters(cursor.timeline().subtarget(cursor.state()));
  std::visit([&](auto id) { describe(article, id); }, thing_);
}

template <class Id> void SelectionDetails::addHistory(Article &article, Id id) {
  const replay::Cursor &cursor = *cursor_;
  if (!history_)
    history_ = historyOf(cursor.timeline(), id);
  if (!lineage_)
    lineage_ = analysis::lineageOf(cursor.timeline(), id);
  const auto list = [&](const char *title, const std::vector<replay::Happening> &happenings) {
    if (!happenings.empty())
      article.section(title);
    for (const auto &[step, what, origin] : happenings)
      article.link(step == 0 ? "input" : qt(cursor.timeline().pass(step).spelling()), step,
                   qt(what), step == cursor.index());
  };
  list("Came from", lineage_->before);
  list("History", *history_);
  list("Became", lineage_->after);
  if (!lineage_->assembly.empty())
    article.section("Assembly");
  for (const std::string &text : lineage_->assembly)
    for (const QString &line : qt(text).split('\n'))
      article.code(line);
}

void SelectionDetails::describe(Article &article, trace::BlockId block) {
  const replay::Cursor &cursor = *cursor_;
  const replay::State &state = cursor.state();
  if (state.has(block)) {
    const analysis::FlowGraph flow(state);
    QStringList predecessors;
    for (const trace::BlockId other : flow.predecessors(block))
      predecessors << qt(cursor.names().block(other));
    article.title(qt(cursor.names().heading(block)));
    if (!history_)
      history_ = historyOf(cursor.timeline(), block);
    article.aside(qt(replay::originOf(cursor.timeline(), *history_)));
    article.fact("Instructions", QString::number(state[block].code.size()));
    article.fact("Predecessors", predecessors.join(", "));
    article.fact("Successors", qt(cursor.names().successors(*state[block].header)));
    article.fact("Live-ins", qt(cursor.names().liveIns(*state[block].header)));
    if (flow.dominator(block))
      article.fact("Dominator", qt(cursor.names().block(flow.dominator(block))));
    if (const analysis::Loop *loop = flow.loopOf(block))
      article.fact("Loop", QString("of %1, at depth %2")
                               .arg(qt(cursor.names().block(loop->header)),
                                    QString::number(flow.loopDepth(block))));
    if (const auto frequency = analysis::frequencyOf(state, flow, block))
      article.fact("Frequency", qt(analysis::spellFrequency(*frequency)) +
                                    " runs in a call, by LLVM's last estimate");
    article.fact("Layout", qt(analysis::placementOf(cursor, flow, block)));
  } else {
    article.aside("This block does not exist at this step.");
  }
  describeRemarks(article, cursor, block);
  addHistory(article, block);
}

void SelectionDetails::describe(Article &article, trace::InstructionId id) {
  const replay::Cursor &cursor = *cursor_;
  if (cursor.state().has(id)) {
    const trace::Instruction &instruction = cursor.state()[id];
    Line line{.text = qt(cursor.names().text(id)), .thing = id, .opcode = qt(instruction.opcode)};
    CodeStyle(cursor, false).apply(line);
    article.title(line.opcode);
    article.code(line.text);
    addSource(article, instruction);
    addBundled(article, id);
  } else {
    article.aside("This instruction does not exist at this step.");
  }
  if (!causes_ && cursor.step().sighting != trace::Sighting::Lab)
    causes_ = tellCauses(cursor.sharedTimeline(), id);
  if (causes_)
    describeCauses(article, cursor, *causes_);
  if (cursor.state().has(id)) {
    if (cursor.step().sighting != trace::Sighting::Lab)
      describeOperands(article, cursor, id);
    article.section("In full, in " + qt(cursor.names().block(cursor.state().blockOf(id))));
    article.code(qt(cursor.names().text(id)));
  }
  if (cursor.state().has(id) && !cursor.step().is(trace::Family::Sched))
    describeCalculator(article, cursor, id);
  addOwningUnit(article);
  addHistory(article, id);
}

// The Source view stays with the function's own file, so a line of another is quoted here.
void SelectionDetails::addSource(Article &article, const trace::Instruction &instruction) {
  const replay::Timeline &timeline = cursor_->timeline();
  const SourceText &source = timeline.derived<SourceText>();
  const trace::Location &location = instruction.location;
  const std::uint32_t line = source.lineOf(instruction.id);
  const QString own = line != 0 ? source.name() + ":" + QString::number(line) : QString();
  const QString innermost = sourceOf(timeline, location);
  const bool elsewhere = !innermost.isEmpty() && innermost != own;
  if (const auto row = source.rowOf(line); !sourceLine_)
    sourceLine_ =
        elsewhere
            ? readSourceLine(timeline.function().scopes[location.scope.index()].file, location.line)
        : row ? source.row(*row).line.text.trimmed()
              : QString();
  if (elsewhere)
    article.aside(innermost + (own.isEmpty() || source.isInferred() ? "" : ", inlined at " + own));
  else if (!own.isEmpty())
    article.aside(own + (source.isInferred() ? " (inferred)" : ""));
  if (sourceLine_ && !sourceLine_->isEmpty())
    article.code(*sourceLine_);
}

void SelectionDetails::addBundled(Article &article, trace::InstructionId head) {
  const replay::State &state = cursor_->state();
  const std::vector<trace::InstructionId> &code = state[state.blockOf(head)].code;
  for (auto member = std::ranges::find(code, head) + 1;
       !state[head].is(trace::Instruction::InsideBundle) && member < code.end() &&
       state[*member].is(trace::Instruction::InsideBundle);
       ++member)
    article.link(qt(state[*member].opcode), *member, "is in this bundle");
}

void SelectionDetails::describe(Article &article, LoopId loop) {
  const replay::State &state = cursor_->state();
  const analysis::FlowGraph flow(state);
  const analysis::Loop *found = state.has(loop.header) ? flow.loopOf(loop.header) : nullptr;
  if (found == nullptr || found->header != loop.header)
    return article.aside("There is no such loop at this step.");
  QStringList blocks;
  for (const trace::BlockId block : state.layout(state.level))
    if (found->blocks.contains(block))
      blocks << qt(cursor_->names().block(block));
  article.title("Loop " + qt(cursor_->names().block(loop.header)));
  article.fact("Depth", QString::number(flow.loopDepth(loop.header)));
  article.fact("Blocks", blocks.join(", "));
  describeRemarks(article, *cursor_, loop.header);
}

void SelectionDetails::describe(Article &article, OperandId id) {
  describeOperand(article, *cursor_, id);
}

void SelectionDetails::describe(Article &article, FrameSlot slot) {
  describeSlot(article, *cursor_, slot);
}

void SelectionDetails::describe(Article &article, SourceLine line) {
  constexpr std::size_t Most = 60;
  const SourceText &source = cursor_->timeline().derived<SourceText>();
  article.title(source.name() + ":" + QString::number(line.number));
  if (const auto row = source.rowOf(line.number))
    article.code(source.row(*row).line.text.trimmed());
  describeRemarks(article, *cursor_, line);
  std::vector<analysis::AssemblyLine> made =
      cursor_->timeline().derived<analysis::AssemblyListing>().lines;
  std::erase_if(made, [&](const analysis::AssemblyLine &one) {
    return !one.isInstruction() || source.lineOf(one.instruction) != line.number;
  });
  if (made.empty())
    return article.aside(
        "No emitted instruction of this function is known to come from this line.");
  article.section("Became " + qt(analysis::counted(made.size(), "instruction")) +
                  (source.isInferred() ? " (inferred)" : ""));
  for (const analysis::AssemblyLine &one : std::span(made).first(std::min(made.size(), Most)))
    article.link(qt(one.mnemonic()), one.instruction, qt(one.plain()).section(' ', 1));
}

void SelectionDetails::describe(Article &article, analysis::Value value) {
  constexpr std::size_t MostSpans = 12;
  const replay::Cursor &cursor = *cursor_;
  const replay::State &state = cursor.state();
  analysis::Liveness liveness = analysis::livenessOf(cursor.timeline(), state);
  const std::vector<analysis::Span> &spans = liveness.ranges[value];
  const analysis::SlotNumbers slots = analysis::slotNumbersOf(state);
  article.title(qt(nameOf(value, state, cursor.names())));
  if (spans.empty())
    article.aside("It is not live at this step.");
  else
    article.fact("Liveness", qt(analysis::nameOf(liveness.sourceOf(value))));
  if (value.kind == analysis::Value::Kind::Virtual && !state.facts.allocated) {
    const analysis::RangeIndex &index = cursor.timeline().derived<analysis::RangeIndex>();
    const trace::VirtualRegister reg(value.number);
    std::vector<std::string> names;
    for (const trace::VariableId id : index.variablesOf(reg))
      names.push_back(cursor.timeline().function().variables[id.index()].name);
    article.fact("Variable", qt(analysis::listed(names, 6)));
    if (const trace::RegisterClass *members = index.classOf(reg, cursor.index()))
      article.fact("Class", qt(members->name));
  }
  article.fact("Given", qt(homeOf(value, state, cursor.names())));
  for (std::size_t index = 0; index < std::min(spans.size(), MostSpans); ++index)
    article.paragraph(qt(analysis::describe(spans[index], state, cursor.names(), slots)));
  if (spans.size() > MostSpans)
    article.aside(QString("And %1 more.").arg(spans.size() - MostSpans));
  addHistory(article, value);
}

void SelectionDetails::describe(Article &article, trace::NodeId id) {
  const replay::Cursor &cursor = *cursor_;
  const trace::Node *node = cursor.state().dag.find(id);
  if (node == nullptr) {
    article.aside("This node is not in the DAG at this step.");
    return addHistory(article, id);
  }
  article.title(qt(node->opcode));
  article.code(qt(cursor.names().text(*node)));
  const replay::State &state = cursor.state();
  if (state.has(node->irInstruction))
    article.fact("From IR", qt(cursor.names().text(node->irInstruction)));
  article.fact("Source", sourceOf(cursor.timeline(), node->location));
  for (const replay::InstructionState &emitted : state.instructions)
    if (emitted.block && emitted.version->emittedFrom == id)
      article.fact("Emitted as", qt(cursor.names().text(*emitted.version)));
  if (cursor.step().sighting != trace::Sighting::Lab) {
    describeCauses(article, cursor, tellCauses(cursor.sharedTimeline(), id, cursor.index()));
    addRefusals(article, cursor, id);
  }
  addOwningUnit(article);
  addHistory(article, id);
}

void SelectionDetails::addOwningUnit(Article &article) {
  if (!cursor_->step().is(trace::Family::Sched))
    return;
  for (const Thing &relative : *highlight_)
    if (const auto *id = std::get_if<UnitId>(&relative))
      if (const trace::Unit *unit = findUnit(cursor_->state(), *id)) {
        article.section("Unit " + qt(replay::unitName(unit->number)));
        describeUnit(article, *cursor_, *unit);
      }
}

void SelectionDetails::describe(Article &article, UnitId id) {
  const RegionCursor then(*cursor_);
  const replay::Cursor &cursor = *then;
  const trace::Unit *unit = findUnit(cursor.state(), id);
  if (unit == nullptr)
    return article.aside("This unit is not in the region at this step.");
  article.title(qt(cursor.names().unit(unit->number)));
  describeUnit(article, cursor, *unit);
  if (!unit->nodes.empty())
    article.section("Nodes");
  for (const trace::NodeId member : unit->nodes)
    if (const trace::Node *node = cursor.state().dag.find(member))
      article.code(qt(cursor.names().text(*node)));
}

void SelectionDetails::describe(Article &article, const EdgeId &edge) {
  const replay::Cursor &cursor = *cursor_;
  const QString name = nameOf(edge, cursor);
  if (name.isEmpty())
    return article.aside("An end of this edge does not exist at this step.");
  article.title("Edge " + QString(name).replace(" -> ", " → "));
  if (const auto *from = std::get_if<trace::BlockId>(&edge.from)) {
    const trace::BlockId to = std::get<trace::BlockId>(edge.to);
    const analysis::FlowGraph flow(cursor.state());
    const std::vector<trace::Successor> &successors = cursor.state()[*from].header->successors;
    const auto successor = std::ranges::find(successors, to, &trace::Successor::block);
    if (successor == successors.end())
      return article.aside("There is no such edge at this step.");
    if (const auto &probability = successor->probability)
      article.fact("Probability", qt(replay::percentage(*probability)));
    article.fact("Critical", flow.isCritical({*from, to}) ? "yes" : "no");
    article.fact("Back edge", flow.isBackEdge({*from, to}) ? "yes" : "no");
  } else if (const auto *before = std::get_if<UnitId>(&edge.from)) {
    describeEdge(article, *RegionCursor(cursor), before->number,
                 *findUnit(cursor.state(), std::get<UnitId>(edge.to)));
  } else {
    for (const Vertex &end : {edge.from, edge.to})
      article.code(qt(cursor.names().text(*cursor.state().dag.find(std::get<trace::NodeId>(end)))));
  }
}

void SelectionDetails::describe(Article &article, trace::VariableId id) {
  describeVariable(article, *cursor_, id);
}

} // namespace cglens::views
