// cglens show
#include "app/cli/invocation.h"
#include "app/cli/step_json.h"
#include "app/cli/variables_output.h"
#include "app/cli/view_json.h"
#include "engine/analysis/absence.h"
#include "engine/analysis/liveness.h"
#include "engine/analysis/reasons.h"
#include "targets/explain.h"
#include "views/canvas/code_lines.h"

namespace cglens::app {
namespace {

using replay::Cursor;
using views::qt;

QString signOrSpace(views::Mark mark) { return signOf(mark).leftJustified(2); }

void printCode(const Cursor &cursor, bool withInstructions) {
  const views::CodeLines code(cursor, true);
  for (const trace::BlockId block : code.blocks()) {
    const replay::Names &names = code.namesFor(block);
    const trace::Block &header = *cursor.state()[block].header;
    print(signOrSpace(code.markOf(block)) + qt(names.heading(block)) + ":");
    if (!header.successors.empty())
      print("    successors: " + qt(names.successors(header)));
    if (!withInstructions)
      continue;
    if (!header.liveIns.empty())
      print("    liveins: " + qt(names.liveIns(header)));
    for (const views::Line &line : code.linesOf(block))
      print(signOrSpace(line.mark) + "  " + line.text);
  }
}

void printDag(const Cursor &cursor) {
  if (!cursor.state().dag.block)
    return print(qt(analysis::whyNoDag(cursor.timeline())));
  print(infoOf(views::View::Dag).make(cursor, {}).heading);
  for (const auto &[node, erased] : cursor.state().dag.nodes)
    if (!erased && !node->isInline())
      print(qt(cursor.names().text(*node)));
}

void printSchedule(const Cursor &cursor) {
  const replay::ScheduleState &schedule = cursor.state().schedule;
  if (schedule.region == nullptr)
    return print(qt(analysis::whyNoRegion(cursor.timeline())));
  print(infoOf(views::View::Schedule).make(cursor, {}).heading);
  for (const trace::Unit *unit : schedule.units) {
    QStringList opcodes;
    for (const std::string &opcode : cursor.names().opcodes(*unit))
      opcodes << qt(opcode);
    print(qt(replay::unitName(unit->number)) + " " + opcodes.join(" + ") +
          QString(", latency %1, ").arg(unit->latency) + qt(analysis::meaningOf(unit->source)));
    for (const trace::Dependence &edge : unit->preds)
      print("    after " + qt(replay::unitName(edge.unit) + ": " + replay::describe(edge)));
  }
  std::set<const trace::event::SchedPick *> inferred;
  for (const trace::Step &step : cursor.timeline().function().steps)
    if (step.inferred())
      inferred.insert(step.as<trace::event::SchedPick>());
  for (const trace::event::SchedPick *pick : schedule.picks)
    print(QString("pick %1, %2 at cycle %3: %4")
              .arg(qt(cursor.names().unit(pick->unit)), pick->topDown ? "top-down" : "bottom-up",
                   QString::number(pick->cycle), qt(analysis::textOf(pick->reason).name)) +
          (inferred.contains(pick) ? " (inferred)" : ""));
}

void printLiveness(const Cursor &cursor) {
  const replay::State &state = cursor.state();
  const analysis::Liveness liveness = analysis::livenessOf(cursor.timeline(), state);
  const analysis::SlotNumbers slots = analysis::slotNumbersOf(state);
  for (const auto &[value, spans] : liveness.ranges) {
    const std::string home = homeOf(value, state, cursor.names());
    print(qt(nameOf(value, state, cursor.names()) + (home.empty() ? "" : " in " + home)) + " (" +
          qt(analysis::nameOf(liveness.sourceOf(value))) + ")");
    for (const analysis::Span &span : spans)
      print("    " + qt(describe(span, cursor.state(), cursor.names(), slots)));
  }
}

} // namespace

void runShow(Invocation &invocation) {
  const views::View view = invocation.view().view;
  const auto cursor = invocation.cursor();
  if (invocation.has("json")) {
    QJsonObject object = viewJson(view, *cursor);
    object["step"] = stepJson(*cursor);
    return print(compactJson(object));
  }
  print(QString("Step %1: %2%3\n")
            .arg(QString::number(cursor->index()), qt(targets::explain(*cursor).summary),
                 cursor->step().inferred() ? " (inferred)" : ""));
  switch (view) {
  case views::View::Listing:
  case views::View::Cfg:
    return printCode(*cursor, view == views::View::Listing);
  case views::View::Dag:
    return printDag(*cursor);
  case views::View::Schedule:
  case views::View::Cycles:
    return printSchedule(*cursor);
  case views::View::Coverage:
    return printCoverage(cursor->timeline());
  case views::View::Variables:
    return printVariables(*cursor);
  case views::View::Liveness:
    return printLiveness(*cursor);
  }
}

} // namespace cglens::app
