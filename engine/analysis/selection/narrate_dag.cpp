// Words for the steps that build and rewrite a SelectionDAG.
#include "engine/analysis/narration/narration.h"

#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/narration/wording.h"
#include "engine/analysis/selection/expressions.h"
#include "engine/analysis/selection/rules.h"
#include "engine/analysis/selection/selection_words.h"

#include <fmt/format.h>

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Cursor;
using trace::Agent;

std::size_t liveNodes(const replay::DagState &dag) {
  return static_cast<std::size_t>(std::ranges::count(dag.nodes, false, &replay::NodeState::erased));
}

std::string byWhom(const Cursor &cursor, Agent agent) {
  switch (agent) {
  case Agent::Table:
    return " by the table of patterns";
  case Agent::Common:
    return " as on every target";
  case Agent::Target:
    return " by the target's own code" + inRule(cursor);
  case Agent::TargetAndTable:
    return " by the target's own code" + inRule(cursor) + ", and then by the table";
  default:
    return {};
  }
}

constexpr std::size_t MostNamed = 12;

/// "node predicates 2 and 19; complex pattern 0 (selectAddr) on t9"
std::string checksOf(const Cursor &cursor, const event::DagRewrite &rewrite, bool passed) {
  using Kind = trace::PatternCheck::Kind;
  constexpr std::array Kinds{"subtarget predicate", "node predicate", "complex pattern"};
  const auto &names = cursor.timeline().derived<PatternNames>().byNumber;
  std::map<Kind, std::vector<std::string>> byKind;
  for (const trace::PatternCheck &check : rewrite.checks) {
    if (check.passed != passed)
      continue;
    std::string &text = byKind[check.kind].emplace_back(std::to_string(check.number));
    if (check.kind == Kind::Complex && names.contains(check.number))
      text += " (" + names.at(check.number) + ")";
    if (check.node != 0)
      text += " on " + cursor.names().operand(
                           {trace::NodeId(cursor.state().dag.firstNode + check.node - 1)});
  }
  std::string all;
  for (const auto &[kind, checks] : byKind)
    all += format("{}{}{} {}", all.empty() ? "" : "; ", Kinds.at(static_cast<std::size_t>(kind)),
                  checks.size() > 1 ? "s" : "", listed(checks, MostNamed));
  return all;
}

/// What the instruction covers, and what the table asked the target on its way there.
std::vector<Detail> matchOf(const Cursor &cursor, const event::DagRewrite &rewrite) {
  const replay::DagState &dag = cursor.state().dag;
  std::vector<Detail> details;
  std::vector<std::string> covered;
  for (const trace::NodeId id : coveredBy(cursor))
    covered.push_back(nameOf(
        cursor, *(cursor.before().dag.find(id) != nullptr ? cursor.before().dag : dag).find(id)));
  if (covered.size() > 1)
    details.push_back({"Covers", listed(covered, MostNamed)});
  for (const bool passed : {true, false})
    if (std::string checks = checksOf(cursor, rewrite, passed); !checks.empty())
      details.push_back({passed ? "Passed" : "Failed", std::move(checks)});
  return details;
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::DagPhase &phase) {
  constexpr std::array Titles{"Build the DAG",       "Combine",
                              "Legalise types",      "Legalise vectors",
                              "Legalise operations", "Select"};
  constexpr std::array Agents{
      "",         "The combiner", "The type legaliser", "The vector legaliser", "The legaliser",
      "Selection"};
  const auto which = static_cast<std::size_t>(phase.phase);
  const replay::DagState &dag = cursor.state().dag;
  const std::string block = cursor.names().block(dag.block);
  if (phase.phase == event::Phase::Build)
    return {Titles[which],
            format("LLVM builds a DAG of {} for {}.", counted(liveNodes(dag), "node"), block)};
  if (cursor.timeline().isIdle(cursor.index()))
    return {Titles[which], format("{} leaves the DAG of {} as it was.", Agents[which], block)};
  const std::size_t rewrites = cursor.index() - cursor.timeline().first(cursor.index());
  return {Titles[which],
          format("{} {} the DAG of {} ({} → {} nodes).", Agents[which],
                 rewrites > 0 ? "makes " + counted(rewrites, "rewrite") + " in" : "tidies", block,
                 liveNodes(cursor.before().dag), liveNodes(dag))};
}

template <> Narration narrate(const Cursor &cursor, const event::DagRewrite &rewrite) {
  const trace::Node *former = cursor.before().dag.find(rewrite.replaced);
  const trace::Node &replaced =
      former != nullptr ? *former : *cursor.state().dag.find(rewrite.replaced);
  const trace::Node *replacement = cursor.state().dag.find(rewrite.replacement);
  const std::string name = nameOf(cursor, replaced);
  const auto [before, after] = expressionsOf(cursor, rewrite);
  const std::string change = format("{} → {}", before, after.empty() ? "nothing" : after);
  if (const auto how = legalizationOf(cursor.timeline(), cursor.index()))
    return {verbOf(how->action) + " " + replaced.opcode,
            format("{} {}{}: {}.", name, predicateOf(*how), inRule(cursor), change),
            backgroundOf(how->action)};
  if (replacement == nullptr)
    return {"Remove " + replaced.opcode, format("{} is folded away{}.", name, inRule(cursor))};
  const std::string title = format("{} → {}", replaced.opcode, replacement->opcode);
  if (replacement->selected && !replaced.selected)
    return {title,
            format("{} is selected as {}{}: {}.", name, replacement->opcode,
                   byWhom(cursor, rewrite.agent), change),
            {},
            matchOf(cursor, rewrite)};
  const std::string by =
      rewrite.agent >= Agent::Table ? byWhom(cursor, rewrite.agent) : inRule(cursor);
  if (rewrite.replacement == rewrite.replaced)
    return {"Update " + replaced.opcode, format("{} is updated in place{}: {}.", name, by, change)};
  return {title, format("{} is rewritten{}: {}.", name, by, change)};
}

} // namespace cglens::analysis
