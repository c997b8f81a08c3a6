// cglens flow
#include "app/cli/invocation.h"

#include "app/helpers/files.h"
#include "engine/analysis/narration/wording.h"
#include "engine/trace/unknown_name.h"
#include "targets/findings.h"
#include "views/answers/json.h"

#include <fmt/format.h>

#include <iostream>

namespace cglens::app {
namespace {

namespace flow = analysis::flow;

QJsonObject jsonOf(const flow::Supply &supply) {
  constexpr std::array Kinds{"result", "given", "clobbered", "undefined"};
  QJsonArray origins;
  for (const flow::Supply::Origin &origin : supply.origins)
    origins.append(QJsonObject{{"kind", Kinds.at(static_cast<std::size_t>(origin.kind))},
                               {"instruction_id", views::json(origin.instruction)}});
  QJsonArray carriers;
  for (const trace::InstructionId id : supply.carriers)
    carriers.append(views::json(id));
  return {{"origins", origins}, {"carrier_ids", carriers}};
}

QJsonObject jsonOf(const replay::Timeline &timeline, const flow::Change &change) {
  return {{"function", views::json(timeline.info().name)},
          {"step", views::json(change.step)},
          {"pass", views::json(timeline.pass(change.step).name)},
          {"pass_instance", views::json(timeline.pass(change.step).instance)},
          {"kind", views::json(nameOf(change.kind))},
          {"verdict", views::json(nameOf(change.verdict))},
          {"instruction_id", views::json(change.instruction ? change.instruction : change.former)},
          {"other_id", views::json(change.other)},
          {"variable_id", views::json(change.variable)},
          {"before", jsonOf(change.before)},
          {"after", jsonOf(change.after)},
          {"summary", views::json(change.summary)}};
}

std::vector<std::string> preservingPasses(const Invocation &invocation,
                                          const trace::Reader &trace) {
  std::vector<std::string> known;
  for (const trace::PassInfo &pass : trace.passes())
    known.insert(known.end(), {pass.name, pass.name + "," + std::to_string(pass.instance)});
  std::vector<std::string> named;
  for (const QString &name : invocation.values("preserves"))
    if (std::ranges::count(known, named.emplace_back(name.toStdString())) == 0) {
      std::erase_if(known,
                    [](const std::string &one) { return one.find(',') != std::string::npos; });
      throw UserError(views::qt(unknownName("pass", named.back(), known)));
    }
  return named;
}

struct Tally {
  std::size_t checked = 0;
  std::size_t locations = 0;
  std::size_t trusted = 0;
  std::size_t wrongCode = 0;
  std::size_t wrongLocations = 0;
  std::size_t unproven = 0;

  std::string text() const {
    std::vector<std::string> wrong;
    if (wrongCode > 0)
      wrong.push_back(analysis::counted(wrongCode, "wrong change") + " to the code");
    if (wrongLocations > 0)
      wrong.push_back(analysis::counted(wrongLocations, "wrong location"));
    std::string text = fmt::format("{} in {} of instructions and {} of debug values.",
                                   wrong.empty() ? "Nothing wrong" : analysis::listed(wrong),
                                   analysis::counted(checked, "check"), locations);
    if (unproven > 0)
      text += fmt::format("\n{} cannot be proved right.", analysis::counted(unproven, "change"));
    if (trusted > 0)
      text += fmt::format(
          "\nTaken on trust: {} of one instruction as another that reads the same values.",
          analysis::counted(trusted, "rewrite"));
    return text;
  }
};

} // namespace

void runFlow(Invocation &invocation) {
  const trace::Reader &trace = invocation.open();
  invocation.refuseLog("follow values");
  const std::vector<std::string> preserving = preservingPasses(invocation, trace);
  QJsonArray all;
  Tally tally;
  std::array<std::string, 2> lines; // What is wrong comes last, where it stays in sight.
  for (const trace::FunctionId function : invocation.functions()) {
    const auto timeline = invocation.timeline(function);
    const targets::ValueChanges changes(*timeline, preserving);
    if (changes.lacksAnswers)
      throw UserError(invocation.input() + " was recorded by an earlier cglens, without what it "
                                           "takes to follow values; record its input again");
    tally.checked += changes.checked;
    tally.trusted += changes.trusted;
    tally.locations += changes.checkedLocations;
    for (const flow::Change &change : changes.all) {
      const bool wrong = change.verdict == flow::Verdict::Wrong;
      ++(!wrong ? tally.unproven : change.variable ? tally.wrongLocations : tally.wrongCode);
      if (invocation.has("json"))
        all.append(jsonOf(*timeline, change));
      else
        lines[wrong ? 1 : 0] +=
            fmt::format("{}, step {}, {}: {} [{}{}]\n", timeline->info().demangled, change.step,
                        change.step == 0 ? "the input" : timeline->pass(change.step).spelling(),
                        change.summary, nameOf(change.verdict), change.variable ? " location" : "");
    }
  }
  if (tally.wrongCode + tally.wrongLocations > 0)
    invocation.setFound();
  if (invocation.has("json"))
    print(compactJson({{"checked", views::json(tally.checked + tally.locations)},
                       {"checked_locations", views::json(tally.locations)},
                       {"trusted", views::json(tally.trusted)},
                       {"changes", all}}));
  else
    std::cout << lines[0] << lines[1] << tally.text() << '\n';
}

} // namespace cglens::app
