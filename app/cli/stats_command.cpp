// cglens stats, and cglens diff --stats
#include "app/cli/invocation.h"

#include "engine/analysis/emission/module_stats.h"
#include "views/answers/json.h"

#include <iostream>

namespace cglens::app {
namespace {

using analysis::FunctionStats;
using Measure = FunctionStats::Measure;

std::vector<FunctionStats> statsFor(Invocation &invocation) {
  const trace::Reader &trace = invocation.open();
  std::vector<FunctionStats> all = analysis::statsOf(trace);
  const std::vector<trace::FunctionId> chosen = invocation.functions();
  if (invocation.has("function"))
    std::erase_if(all, [&](const FunctionStats &one) {
      return std::ranges::count(chosen, one.function) == 0;
    });
  if (const std::string why = analysis::whyUnknown(trace); !why.empty())
    std::cerr << "cglens: " << why << '\n';
  return all;
}

QJsonValue statsJson(const std::optional<FunctionStats> &stats) {
  if (!stats)
    return {};
  QJsonObject object{{"name", views::json(stats->name)}};
  for (const Measure measure : analysis::measuresFor(stats->isKernel)) {
    const std::optional<double> &value = (*stats)[measure];
    object[views::qt(keyOf(measure))] = !value ? QJsonValue()
                                        : measure == Measure::SpillCost
                                            ? QString::number(*value).toDouble()
                                            : *value;
  }
  return object;
}

void printRow(bool withKernels, const std::function<std::string(Measure)> &cell,
              const std::string &name) {
  for (const Measure measure : analysis::measuresFor(withKernels))
    std::cout << fmt::format("{:>{}}  ", cell(measure),
                             std::max<std::size_t>(7, titleOf(measure).size()));
  std::cout << name << '\n';
}

void printHeading(bool withKernels) {
  printRow(withKernels, [](Measure measure) { return std::string(titleOf(measure)); }, "Function");
}

} // namespace

void runStats(Invocation &invocation) {
  const std::vector<FunctionStats> all = statsFor(invocation);
  if (invocation.has("json"))
    return print(compactJson({{"functions", views::jsonArray(all, statsJson)}}));
  const bool withKernels = std::ranges::any_of(all, &FunctionStats::isKernel);
  printHeading(withKernels);
  for (const FunctionStats &one : all)
    printRow(
        withKernels, [&](Measure measure) { return spell(measure, one[measure]); }, one.demangled);
}

void runStatsDiff(Invocation &invocation) {
  std::vector<FunctionStats> a = statsFor(invocation.sideOf("a"));
  std::vector<analysis::StatsChange> changes =
      changesBetween(std::move(a), statsFor(invocation.sideOf("b")));
  if (std::ranges::any_of(changes, &analysis::StatsChange::differs))
    invocation.setFound();
  if (invocation.has("json"))
    return print(
        compactJson({{"functions", views::jsonArray(changes, [](const analysis::StatsChange &one) {
                        return QJsonObject{{"name", views::json(one.either().name)},
                                           {"a", statsJson(one.a)},
                                           {"b", statsJson(one.b)}};
                      })}}));
  if (!invocation.found())
    return print("No function differs in a figure that both runs have.");
  const bool withKernels = std::ranges::any_of(changes, &analysis::StatsChange::isKernel);
  printHeading(withKernels);
  for (const analysis::StatsChange &one : changes)
    if (one.differs())
      printRow(
          withKernels, [&](Measure measure) { return spell(measure, one.of(measure), true); },
          one.either().demangled + (one.a && one.b ? ""
                                    : one.a        ? " (only in A)"
                                                   : " (only in B)"));
}

} // namespace cglens::app
