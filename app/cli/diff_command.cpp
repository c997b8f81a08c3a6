// cglens diff
#include "app/cli/invocation.h"

#include "engine/analysis/compare/comparison.h"
#include "views/answers/json.h"

#include <fmt/format.h>

#include "app/helpers/files.h"
#include "engine/analysis/compare/lasting_difference.h"
#include "engine/analysis/emission/assembly_listing.h"
#include <iostream>

namespace cglens::app {
namespace {

using Differences = std::vector<std::pair<std::string, analysis::Difference>>;

std::vector<analysis::Difference>
lastingDifference(const std::shared_ptr<const replay::Timeline> &a,
                  const std::shared_ptr<const replay::Timeline> &b) {
  for (const auto &timeline : {a, b})
    if (timeline->function().assembly.empty())
      throw UserError(
          views::qt(timeline->info().demangled + ": " + analysis::whyNoAssembly(*timeline)));
  std::optional<analysis::Difference> found = analysis::firstLastingDifference(a, b);
  if (!found)
    return {};
  found->summary += " That it lasts into the assembly is inferred.";
  return {*found};
}

Differences differencesOf(Invocation &a, Invocation &b, std::size_t most) {
  const trace::Reader &left = a.open();
  const trace::Reader &right = b.open();
  std::map<std::string, trace::FunctionId> unpaired;
  for (const trace::FunctionId id : b.functions())
    unpaired.emplace(right.functions()[id.index()].info.name, id);

  Differences found;
  for (const trace::FunctionId id : a.functions()) {
    const std::string &name = left.functions()[id.index()].info.name;
    const auto partner = unpaired.extract(name);
    if (!partner)
      found.emplace_back(name, analysis::Difference{.summary = "Only A has this function."});
    else if (found.size() < most && a.has("lasting"))
      for (const analysis::Difference &one :
           lastingDifference(a.timeline(id), b.timeline(partner.mapped())))
        found.emplace_back(name, one);
    else if (found.size() < most)
      for (const analysis::Difference &one :
           analysis::Comparison(a.timeline(id), b.timeline(partner.mapped()),
                                {.debug = a.has("ignore-debug")})
               .differences(most))
        found.emplace_back(name, one);
  }
  for (const auto &entry : unpaired)
    found.emplace_back(entry.first, analysis::Difference{.summary = "Only B has this function."});
  found.resize(std::min(found.size(), most));
  return found;
}

} // namespace

void runDiff(Invocation &invocation) {
  if (std::ranges::count_if(std::array{"all", "stats", "lasting"},
                            [&](const char *name) { return invocation.has(name); }) > 1)
    throw UserError("give only one of --all, --stats and --lasting");
  if (invocation.has("stats"))
    return runStatsDiff(invocation);
  Invocation &a = invocation.sideOf("a");
  const Differences found =
      differencesOf(a, invocation.sideOf("b"), invocation.has("all") ? SIZE_MAX : 1);
  if (!found.empty())
    invocation.setFound();
  if (!invocation.has("json")) {
    for (const auto &[function, one] : found)
      std::cout << fmt::format("{}, {}, steps {} and {}: {}\n", function,
                               one.pass.empty() ? "the input" : one.pass, one.steps.a, one.steps.b,
                               one.summary);
    if (found.empty())
      print(invocation.has("lasting") ? "The assembly is the same."
                                      : "The code is the same after every pass.");
    return;
  }
  const QJsonArray all = views::jsonArray(found, [](const auto &entry) {
    const auto &[function, one] = entry;
    return QJsonObject{{"function", views::json(function)},
                       {"pass", views::json(one.pass)},
                       {"step_a", views::json(one.steps.a)},
                       {"step_b", views::json(one.steps.b)},
                       {"summary", views::json(one.summary)}};
  });
  QJsonObject answer{{"first", all.empty() ? QJsonValue() : all.first()}};
  if (invocation.has("all"))
    answer["differences"] = all;
  print(compactJson(answer));
}

} // namespace cglens::app
