#include "engine/analysis/selection/refusals.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/selection/rules.h"
#include "engine/replay/ledger.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using replay::StepIndex;
using trace::Action;
using trace::Visit;

std::string typeOf(const Visit &visit, const trace::Node &node, const replay::DagState &dag) {
  if (visit.key == Visit::InMemory)
    return "its type in memory";
  if (visit.key == 0 || visit.key > node.operands.size())
    return visit.key == 0 && !node.types.empty() ? node.types.front() : "";
  const auto [producer, result] = node.operands[visit.key - 1];
  const std::vector<trace::Name> &types = dag.find(producer)->types;
  return result < types.size() ? types[result] : "";
}

Refusal describe(const Visit &visit, const trace::Node &node, const replay::DagState &dag) {
  constexpr std::array Flags{"nuw",  "nsw", "exact", "disjoint", "nneg", "nnan",
                             "ninf", "nsz", "arcp",  "contract", "afn",  "reassoc"};
  Refusal refusal{.uses = visit.uses};
  for (std::size_t bit = 0; bit < Flags.size(); ++bit)
    if (((visit.flags >> bit) & 1U) != 0)
      refusal.flags.emplace_back(Flags[bit]);
  refusal.facts = fmt::format(
      "{}, {}", counted(visit.uses, "use"),
      refusal.flags.empty() ? "no flags" : fmt::format("{}", fmt::join(refusal.flags, " ")));
  if (!visit.illegalType && visit.action == Action::Unknown)
    return refusal;
  refusal.type = typeOf(visit, node, dag);
  refusal.legality = visit.illegalType ? "illegal-type" : trace::spelling(visit.action);
  refusal.facts += visit.illegalType ? fmt::format("; {} is no legal type", refusal.type)
                                     : fmt::format("; the target has {} on {} as {}", node.opcode,
                                                   refusal.type, refusal.legality);
  return refusal;
}

/// When all rules have passed, the combiner may yet widen a node, or find it commuted in the DAG.
bool isTakenAtLast(const replay::Timeline &timeline, StepIndex next, trace::NodeId id) {
  const auto *rewrite = timeline[next].as<event::DagRewrite>();
  const std::string rule = ruleOf(timeline, next).name;
  return rewrite != nullptr && rewrite->replaced == id &&
         (rule == "DAGCombiner::combine" ||
          (rule.starts_with("DAGCombiner::") && rule.find("Promote") != std::string::npos));
}

} // namespace

std::vector<Refusal> refusalsOf(const replay::Timeline &timeline, trace::NodeId id) {
  const replay::Ledger::NodeLife *life = timeline.derived<replay::Ledger>().find(id);
  std::vector<Refusal> all;
  if (life == nullptr)
    return all;
  StepIndex index = life->created;
  while (index > 0 && !(timeline[index].dag && timeline[index].dag->opens))
    --index;
  replay::State state = timeline.stateAfter(index);
  const std::uint32_t number = id.index() - state.dag.firstNode;
  std::string round = "before legalisation";
  for (++index; index < timeline.size() && timeline[index].is(trace::Family::Dag); ++index) {
    const auto *phase = timeline[index].as<event::DagPhase>();
    if (phase == nullptr)
      continue;
    StepIndex next = timeline.first(index);
    for (const Visit &visit : phase->visits) {
      next = std::min(next + visit.moment, index);
      if (visit.node != number || isTakenAtLast(timeline, next, id))
        continue;
      const StepIndex step = std::max(next - 1, life->created);
      timeline.seek(state, step + 1);
      Refusal &refusal = all.emplace_back(describe(visit, *state.dag.find(id), state.dag));
      refusal.step = step;
      refusal.round = round;
    }
    if (phase->phase == event::Phase::LegalizeTypes && round == "before legalisation")
      round = "after legalising types";
    else if (phase->phase == event::Phase::LegalizeVectors)
      round = "after legalising vectors";
    else if (phase->phase == event::Phase::Legalize)
      round = "after legalising operations";
  }
  return all;
}

} // namespace cglens::analysis
