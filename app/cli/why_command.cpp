// cglens why
#include "app/cli/invocation.h"
#include "app/helpers/files.h"
#include "engine/analysis/selection/refusals.h"
#include "engine/replay/navigation.h"
#include "views/answers/json.h"
#include "views/selection/selection_json.h"
#include "views/thing_names.h"
#include "views/why/why.h"

#include <QJsonArray>
#include <fmt/format.h>

#include <iostream>

namespace cglens::app {

static trace::InstructionId instructionNamed(const QString &name, const replay::Cursor &cursor) {
  bool isNumber = false;
  if (const std::size_t number = name.toUInt(&isNumber); isNumber) {
    if (number >= cursor.state().instructions.size())
      throw UserError(
          QString("there is no instruction %1 by step %2; show --view listing --json has the ids")
              .arg(number)
              .arg(cursor.index()));
    return trace::InstructionId(number);
  }
  const views::Thing thing = views::findThing(name, cursor);
  if (const auto *id = std::get_if<trace::InstructionId>(&thing))
    return *id;
  throw UserError("'" + name + "' is no instruction; give an id, or a name such as bb.3:ADD32rr");
}

static void printCauses(const replay::Timeline &timeline,
                        const std::vector<views::ToldCause> &causes) {
  for (const views::ToldCause &told : causes)
    std::cout << fmt::format("{:>6}  {:<22} {}{}\n", told.cause.step,
                             told.cause.step == 0 ? "input"
                                                  : timeline.pass(told.cause.step).spelling(),
                             told.summary.toStdString(), told.inferred ? " (inferred)" : "");
}

static QJsonArray causesJson(const replay::Timeline &timeline,
                             const std::vector<views::ToldCause> &causes) {
  return views::jsonArray(causes,
                          [&](const views::ToldCause &told) { return causeJson(timeline, told); });
}

static void explainNode(const QString &name, const replay::Cursor &cursor, bool asJson) {
  bool isNumber = false;
  const trace::NodeId numbered(name.toUInt(&isNumber));
  const views::Thing thing = isNumber ? numbered : views::findThing(name, cursor);
  const auto *id = std::get_if<trace::NodeId>(&thing);
  if (id == nullptr || cursor.state().dag.find(*id) == nullptr)
    throw UserError(
        QString("the DAG of step %1 has no node '%2'; give --at a step of the node's DAG")
            .arg(QString::number(cursor.index()), name));
  const replay::Timeline &timeline = cursor.timeline();
  const auto causes = views::tellCauses(cursor.sharedTimeline(), *id, cursor.index());
  const std::string text = cursor.names().text(*cursor.state().dag.find(*id));
  if (asJson)
    return print(compactJson({{"node_id", views::json(*id)},
                              {"node", views::json(text)},
                              {"causes", causesJson(timeline, causes)},
                              {"visits", views::refusalsJson(timeline, *id)}}));
  std::cout << text << '\n';
  printCauses(timeline, causes);
  for (const analysis::Refusal &one : analysis::refusalsOf(timeline, *id))
    std::cout << fmt::format("{:>6}  {:<22} The combiner leaves it, {}: {}.\n", one.step,
                             timeline.pass(one.step).spelling(), one.round, one.facts);
}

void runWhy(Invocation &invocation) {
  const bool ofNode = !invocation.values("node").isEmpty();
  if (ofNode && !invocation.values("instruction").isEmpty())
    throw UserError("give --instruction or --node, not both");
  const QString name = invocation.required(ofNode ? "node" : "instruction");
  const auto timeline = invocation.onlyTimeline();
  const replay::Cursor cursor(
      timeline, replay::findStep(*timeline, invocation.values("at").value(0, "end").toStdString()));
  if (ofNode)
    return explainNode(name, cursor, invocation.has("json"));
  const trace::InstructionId id = instructionNamed(name, cursor);
  std::vector<views::ToldCause> causes = views::tellCauses(timeline, id);
  std::erase_if(causes, [&](const views::ToldCause &told) {
    return told.cause.step > timeline->outermost(cursor.index());
  });
  if (invocation.has("json"))
    return print(compactJson({{"instruction_id", views::json(id)},
                              {"instruction", views::json(cursor.names().text(id))},
                              {"causes", causesJson(*timeline, causes)}}));
  std::cout << cursor.names().text(id) << '\n';
  printCauses(*timeline, causes);
}

} // namespace cglens::app
