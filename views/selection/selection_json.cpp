#include "views/selection/selection_json.h"

#include "engine/analysis/selection/expressions.h"
#include "engine/analysis/selection/refusals.h"
#include "engine/analysis/selection/rules.h"
#include "views/answers/json.h"

namespace cglens::views {
namespace {

QJsonValue unlessEmpty(const std::string &text) { return text.empty() ? QJsonValue() : json(text); }

void addRewrite(QJsonObject &object, const replay::Cursor &cursor,
                const trace::event::DagRewrite &rewrite) {
  const auto [before, after] = analysis::expressionsOf(cursor, rewrite);
  object["before"] = json(before);
  object["after"] = unlessEmpty(after);
  if (rewrite.agent < trace::Agent::Table)
    return;
  object["covered_ids"] = jsonArray(analysis::coveredBy(cursor));
  const auto &names = cursor.timeline().derived<analysis::PatternNames>().byNumber;
  object["checks"] = jsonArray(rewrite.checks, [&](const trace::PatternCheck &check) {
    using Kind = trace::PatternCheck::Kind;
    const auto name = check.kind == Kind::Complex ? names.find(check.number) : names.end();
    const trace::NodeId node = check.kind == Kind::Subtarget ? trace::NodeId()
                               : check.node == 0
                                   ? rewrite.replaced
                                   : trace::NodeId(cursor.state().dag.firstNode + check.node - 1);
    return QJsonObject{{"kind", json(trace::spelling(check.kind))},
                       {"number", json(check.number)},
                       {"passed", check.passed},
                       {"node_id", json(node)},
                       {"calls", name != names.end() ? json(name->second) : QJsonValue()}};
  });
}

} // namespace

void addRule(QJsonObject &object, const replay::Cursor &cursor) {
  const trace::Step &step = cursor.step();
  const auto *rewrite = step.as<trace::event::DagRewrite>();
  if (rewrite == nullptr && !step.is(trace::Family::Gisel) && !step.is(trace::Family::Fastisel))
    return;
  const analysis::SelectionRule rule = analysis::ruleOf(cursor.timeline(), cursor.index());
  object["rule"] = unlessEmpty(rule.name);
  object["rule_inferred"] = rule.inferred;
  if (const auto how = analysis::legalizationOf(cursor.timeline(), cursor.index())) {
    object["action"] = json(trace::spelling(how->action));
    object["from_types"] = jsonArray(how->from);
    object["to_types"] = jsonArray(how->to);
    object["callee"] = unlessEmpty(how->callee);
  }
  if (step.as<trace::event::GiselSelect>() != nullptr)
    object["agent"] = analysis::isFromTable(cursor.timeline(), cursor.index()) ? "table" : "target";
  if (rewrite != nullptr)
    addRewrite(object, cursor, *rewrite);
}

QJsonArray refusalsJson(const replay::Timeline &timeline, trace::NodeId id) {
  return jsonArray(analysis::refusalsOf(timeline, id), [](const analysis::Refusal &one) {
    return QJsonObject{{"step", json(one.step)},        {"round", json(one.round)},
                       {"uses", json(one.uses)},        {"flags", jsonArray(one.flags)},
                       {"type", unlessEmpty(one.type)}, {"legality", unlessEmpty(one.legality)}};
  });
}

} // namespace cglens::views
