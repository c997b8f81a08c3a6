// cglens blame, and cglens coverage
#include "app/cli/invocation.h"

#include "app/helpers/files.h"
#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/module_coverage.h"
#include "engine/analysis/variables/range_words.h"
#include "engine/trace/unknown_name.h"
#include "views/answers/json.h"
#include "views/variables/variable_json.h"

#include <fmt/format.h>

#include <iostream>

namespace cglens::app {
namespace {

using views::qt;

struct Charge {
  trace::VariableId variable;
  const analysis::Loss *loss = nullptr;
};

/// Each inlined copy is a variable of its own.
std::vector<trace::VariableId> variablesCalled(const replay::Timeline &timeline,
                                               const std::string &name) {
  const std::vector<trace::Variable> &all = timeline.function().variables;
  if (all.empty())
    throw UserError(qt(analysis::whyNoVariables(timeline, 0)));
  std::vector<trace::VariableId> found;
  std::set<std::string> names;
  for (std::size_t index = 0; index < all.size(); ++index)
    if (*names.insert(all[index].name).first == name)
      found.emplace_back(index);
  if (found.empty())
    throw UserError(qt(unknownName("variable", name, {names.begin(), names.end()})));
  return found;
}

QJsonObject chargeJson(const replay::Timeline &timeline, const Charge &charge) {
  const analysis::Loss &loss = *charge.loss;
  return {
      {"step", views::json(loss.step)},
      {"pass", views::json(timeline.pass(loss.step).name)},
      {"pass_instance", views::json(timeline.pass(loss.step).instance)},
      {"summary", views::json(loss.summary)},
      {"how", views::json(nameOf(loss.how))},
      {"inferred", true},
      {"variable_id", views::json(charge.variable)},
      {"share",
       loss.size / timeline.derived<analysis::Coverage>().variables[charge.variable.index()].scope},
      {"instruction_id", views::json(loss.instruction)},
      {"gap_ids", views::jsonArray(loss.gap)}};
}

} // namespace

void runBlame(Invocation &invocation) {
  const std::string name = invocation.required("variable").toStdString();
  const auto timeline = invocation.onlyTimeline();
  invocation.refuseLog("follow variables");
  const trace::FunctionTrace &function = timeline->function();
  const std::vector<trace::VariableId> variables = variablesCalled(*timeline, name);
  const auto &coverage = timeline->derived<analysis::Coverage>();
  if (!invocation.has("json")) {
    for (const trace::VariableId id : variables) {
      const analysis::Covered &covered = coverage.variables[id.index()];
      std::cout << fmt::format("{} ({}): {}\n", name,
                               analysis::originOf(function, function.variables[id.index()]),
                               analysis::verdictOn(covered));
      for (const analysis::Loss &loss : covered.losses)
        std::cout << fmt::format("{:>6}  {:<22} {:>4}  {} (inferred)\n", loss.step,
                                 loss.step == 0 ? "input" : timeline->pass(loss.step).spelling(),
                                 analysis::percent(loss.size / covered.scope), loss.summary);
    }
    return;
  }

  std::vector<Charge> charges;
  for (const trace::VariableId id : variables)
    for (const analysis::Loss &loss : coverage.variables[id.index()].losses)
      charges.push_back({id, &loss});
  std::ranges::sort(charges, {}, [](const Charge &one) {
    return std::tuple(one.loss->step, one.variable, one.loss);
  });
  print(compactJson(
      {{"losses",
        views::jsonArray(charges, [&](const Charge &one) { return chargeJson(*timeline, one); })},
       {"variables", views::jsonArray(variables, [&](trace::VariableId id) {
          QJsonObject object = views::variableJson(function, id);
          object["covered"] = coverage.variables[id.index()].shareAfter(timeline->last());
          object["verdict"] = views::json(analysis::verdictOn(coverage.variables[id.index()]));
          return object;
        })}}));
}

void runCoverage(Invocation &invocation) {
  const trace::Reader &trace = invocation.open();
  invocation.refuseLog("follow variables");
  std::vector<analysis::VariableSummary> lines;
  for (const trace::FunctionId function : invocation.functions())
    std::ranges::move(analysis::summariseVariables(*invocation.timeline(function)),
                      std::back_inserter(lines));
  std::ranges::sort(lines, {}, [](const auto &one) {
    return std::tuple(-one.lost, -one.scope, one.function, one.variable);
  });
  const auto functionOf = [&](const analysis::VariableSummary &line) {
    return trace.functions()[line.function.index()].info.name;
  };
  if (invocation.has("json"))
    return print(compactJson(
        {{"variables", views::jsonArray(lines, [&](const analysis::VariableSummary &line) {
            return QJsonObject{
                {"function", views::json(functionOf(line))},
                {"id", views::json(line.variable)},
                {"name", views::json(line.name)},
                {"origin", views::json(line.origin)},
                {"scope", line.scope},
                {"covered", line.covered},
                {"lost", line.lost},
                {"worst", line.pass.empty() ? QJsonValue()
                                            : QJsonObject{{"pass", views::json(line.pass)},
                                                          {"step", views::json(line.step)},
                                                          {"summary", views::json(line.summary)}}}};
          })}}));
  std::cout << (lines.empty() ? "There are no variables in the debug info. Compile with -g.\n"
                              : "covered  lost  mostly by (inferred)     variable\n");
  for (const analysis::VariableSummary &line : lines)
    std::cout << fmt::format("{:>7} {:>5}  {:<24} {} in {} ({})\n", analysis::percent(line.covered),
                             analysis::percent(line.lost), line.pass, line.name, functionOf(line),
                             line.origin);
}

} // namespace cglens::app
