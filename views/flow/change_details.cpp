#include "views/flow/change_details.h"

#include "engine/analysis/flow/change_words.h"
#include "targets/findings.h"

namespace cglens::views {

namespace flow = analysis::flow;
using Role = OnTheWay::Role;

QString labelOf(const flow::Change &change) {
  return change.verdict == flow::Verdict::Unproven ? "Unproven."
         : change.variable                         ? "Wrong location."
                                                   : "Wrong code.";
}

const flow::Change *spoilerOf(const replay::Cursor &cursor, trace::InstructionId value) {
  return value && cursor.step().sighting != trace::Sighting::Lab
             ? cursor.timeline().derived<targets::ValueChanges>().spoilerOf(value, cursor.index())
             : nullptr;
}

void listOnTheWay(Article &article, const replay::State &state, const replay::Names &names,
                  std::span<const trace::InstructionId> instructions, Role role) {
  constexpr std::size_t Most = 12;
  for (const trace::InstructionId id : instructions.first(std::min(instructions.size(), Most)))
    if (state.has(id))
      article.link(role, qt(names.block(state.blockOf(id))), id,
                   qt(flow::briefly(names, state[id])));
  if (instructions.size() > Most)
    article.aside(QString("And %1 more.").arg(instructions.size() - Most));
}

void describeSupply(Article &article, const replay::State &state, const replay::Names &names,
                    const flow::Supply &supply, Role origin, Role carrier) {
  using Kind = flow::Supply::Origin::Kind;
  std::vector<trace::InstructionId> results;
  for (const flow::Supply::Origin &one : supply.origins)
    if (one.kind == Kind::Result)
      results.push_back(one.instruction);
    else if (one.kind == Kind::Clobbered && state.has(one.instruction))
      article.link(origin, "clobbered", one.instruction,
                   qt(flow::briefly(names, state[one.instruction])));
    else
      article.link(origin, one.kind == Kind::Given ? "given" : "undefined", {},
                   one.kind == Kind::Given ? "in " + qt(names.physicalRegister(one.reg)) : "");
  listOnTheWay(article, state, names, results, origin);
  listOnTheWay(article, state, names, supply.carriers, carrier);
}

void describeChange(Article &article, const replay::Timeline &timeline,
                    const flow::Change &change) {
  const auto side = [&](const char *title, replay::StepIndex applied, const flow::Supply &supply,
                        Role origin, Role carrier) {
    if (supply.origins.empty())
      return;
    replay::State state;
    timeline.seek(state, applied);
    article.section(title);
    describeSupply(article, state, {state, timeline.subtarget(state)}, supply, origin, carrier);
  };
  side("The value before the pass", change.since, change.before, Role::FormerOrigin, Role::Brought);
  side("The value after it", change.pass + 1, change.after, Role::Origin, Role::Brings);
}

} // namespace cglens::views
