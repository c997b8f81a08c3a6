#include "views/selection/dag/dag_scene.h"

#include "engine/analysis/narration/absence.h"
#include "engine/analysis/narration/narration.h"
#include "engine/analysis/narration/wording.h"
#include "engine/analysis/selection/expressions.h"
#include "views/canvas/code_style.h"

namespace cglens::views {
namespace {

namespace event = trace::event;
using trace::NodeId;

struct Marking {
  NodeId node;
  Mark mark = Mark::None;
  QString tag;
};

LinkStyle styleOf(const trace::Node &producer, std::uint32_t result) {
  const std::string_view type =
      result < producer.types.size() ? producer.types[result] : std::string_view();
  return type == "glue" ? LinkStyle::Glue : type == "ch" ? LinkStyle::Chain : LinkStyle::Data;
}

/// From the root, and from the parts that a legaliser holds for nodes whose users are still to
/// come.
std::set<NodeId> reachable(const replay::Timeline &timeline, const replay::State &state) {
  const replay::DagState &dag = state.dag;
  std::vector<NodeId> work{dag.root};
  replay::StepIndex end = state.applied;
  if (end > 0 && timeline[end - 1].as<event::Crash>() != nullptr)
    work.push_back(subjectNode(timeline[--end]));
  for (; end > 0 && timeline[end - 1].as<event::DagRewrite>() != nullptr; --end)
    for (const NodeId part : timeline[end - 1].as<event::DagRewrite>()->parts)
      if (!dag.nodes[part.index() - dag.firstNode].erased)
        work.push_back(part);
  std::set<NodeId> found;
  while (!work.empty()) {
    const trace::Node *node = dag.find(work.back());
    work.pop_back();
    if (node != nullptr && found.insert(node->id).second)
      for (const trace::NodeResult &operand : node->operands)
        work.push_back(operand.node);
  }
  return found;
}

/// What a phase or a rewrite did, the chief node first.
std::vector<Marking> editsOf(const replay::Cursor &cursor, const std::set<NodeId> &live) {
  const replay::DagState &before = cursor.before().dag;
  std::vector<Marking> marks;
  if (cursor.step().dag && cursor.step().dag->opens)
    return marks;
  const auto *rewrite = cursor.step().as<event::DagRewrite>();
  for (const NodeId id : live) {
    const trace::Node &node = *cursor.state().dag.find(id);
    const trace::Node *former = before.find(id);
    if (!node.isInline() && (former == nullptr || *former != node))
      marks.push_back(
          former == nullptr
              ? Marking{id, Mark::Added, "new"}
              : Marking{id, Mark::Edited,
                        former->opcode != node.opcode ? "was " + qt(former->opcode) : ""});
  }
  for (const NodeId id : reachable(cursor.timeline(), cursor.before()))
    if (!live.contains(id) && !before.find(id)->isInline() &&
        cursor.state().dag.find(id) != nullptr)
      marks.push_back(
          {id, Mark::Removed, rewrite != nullptr && id == rewrite->replaced ? "replaced" : "gone"});
  if (rewrite != nullptr && !rewrite->parts.empty() && live.contains(rewrite->replaced))
    marks.push_back({rewrite->replaced, Mark::Picked, "illegal"});
  if (rewrite != nullptr)
    std::ranges::partition(marks, [&](const Marking &one) {
      return one.node == rewrite->replacement || one.node == rewrite->replaced;
    });
  return marks;
}

std::vector<Marking> markingsOf(const replay::Cursor &cursor, const std::set<NodeId> &live) {
  const trace::Step &step = cursor.step();
  if (step.is(trace::Family::Dag))
    return editsOf(cursor, live);
  std::vector<Marking> marks;
  if (const NodeId culprit = subjectNode(step)) {
    marks.push_back({culprit, Mark::Faulty, "LLVM stops here"});
  } else if (const auto *cluster = step.as<event::SchedCluster>()) {
    for (std::size_t index = 0; index < std::min(cluster->nodes.size(), cluster->offsets.size());
         ++index)
      marks.push_back(
          {cluster->nodes[index], Mark::Picked, QString("offset %1").arg(cluster->offsets[index])});
  } else if (const auto *glue = step.as<event::SchedGlue>()) {
    for (const NodeId id : glue->nodes)
      marks.push_back({id, Mark::Picked, qt(replay::unitName(glue->unit))});
  } else if (const auto *emit = step.as<event::SchedEmit>(); emit != nullptr && emit->node) {
    marks.push_back({emit->node, Mark::Picked, "emitted"});
  } else if (step.as<event::SchedPassive>() != nullptr) {
    for (const NodeId id : live)
      if (cursor.state().dag.find(id)->passive)
        marks.push_back({id, Mark::Removed, "no unit"});
  }
  return marks;
}

Card cardOf(const trace::Node &node, const replay::Names &names, const CodeStyle &style) {
  Card card{.thing = node.id,
            .title = qt(node.opcode),
            .aside = qt(names.node(node.id) + ": " + names.types(node)),
            .tooltip = qt(names.text(node))};
  if (!node.operands.empty())
    style.nameRegisters(card.lines.emplace_back(Line{qt(names.operands(node))}));
  if (!node.detail.empty())
    card.lines.push_back({qt(node.detail), Tone::Faint});
  return card;
}

/// Draws a line round the nodes that the step selects as one instruction.
void outlineCovered(Graph &graph, const replay::Cursor &cursor,
                    const std::map<NodeId, std::size_t> &cards) {
  const std::vector<NodeId> covered = analysis::coveredBy(cursor);
  if (covered.size() < 2)
    return;
  const auto &rewrite = *cursor.step().as<event::DagRewrite>();
  Frame frame{.label = "covered by " + qt(cursor.state().dag.find(rewrite.replacement)->opcode)};
  for (const NodeId id : covered)
    if (cards.contains(id))
      frame.cards.push_back(cards.at(id));
  // Selection in place has cut the node off from its former operands.
  if (rewrite.replacement == rewrite.replaced)
    for (const trace::NodeResult &operand : cursor.before().dag.find(rewrite.replaced)->operands)
      if (std::ranges::count(covered, operand.node) > 0 && cards.contains(operand.node) &&
          cards.contains(rewrite.replaced))
        graph.links.push_back(
            {cards.at(operand.node), cards.at(rewrite.replaced), LinkStyle::Removed});
  if (!frame.cards.empty())
    graph.frames.push_back(std::move(frame));
}

} // namespace

NodeId subjectNode(const trace::Step &step) {
  if (const auto *crash = step.as<event::Crash>())
    return crash->node;
  const auto *rewrite = step.as<event::DagRewrite>();
  return rewrite != nullptr ? rewrite->replaced : NodeId();
}

std::set<NodeId> liveNodes(const replay::Cursor &cursor) {
  return reachable(cursor.timeline(), cursor.state());
}

Scene dagScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const CodeStyle style(cursor, options.fullPrint);
  const replay::DagState &dag = cursor.state().dag;
  if (!dag.block)
    return {qt(analysis::whyNoDag(cursor.timeline()))};
  const std::set<NodeId> live = liveNodes(cursor);
  const std::vector<Marking> marks = markingsOf(cursor, live);
  std::map<NodeId, std::size_t> cards;
  for (const NodeId id : live)
    if (!dag.find(id)->isInline())
      cards[id];
  const std::size_t active = cards.size();
  for (const Marking &marking : marks)
    cards[marking.node];

  if (cards.empty())
    return {qt("The latest DAG, that of " + cursor.names().block(dag.block) +
               ", is empty: the block does nothing.")};
  Graph graph;
  for (auto &[id, card] : cards) {
    card = graph.cards.size();
    graph.cards.push_back(cardOf(*dag.find(id), cursor.names(), style));
  }
  for (const auto &[id, card] : cards)
    for (const trace::NodeResult &operand : dag.find(id)->operands)
      if (cards.contains(operand.node))
        graph.links.push_back({cards[operand.node], card,
                               live.contains(id) ? styleOf(*dag.find(operand.node), operand.result)
                                                 : LinkStyle::Removed});
  for (const auto &[id, mark, tag] : marks) {
    graph.cards[cards[id]].mark = mark;
    graph.cards[cards[id]].tag = tag;
    graph.focus.push_back(cards[id]);
  }
  outlineCovered(graph, cursor, cards);
  return {std::move(graph),
          headingOf({analysis::ageOf(cursor, dag.lastStep), cursor.names().block(dag.block),
                     analysis::counted(active, "node")}),
          QString("dag %1").arg(dag.firstNode),
          {{Mark::Added, "new"},
           {Mark::Edited, "edited"},
           {Mark::Removed, "gone"},
           {LinkStyle::Data, "data"},
           {LinkStyle::Chain, "chain"},
           {LinkStyle::Glue, "glue"}}};
}

} // namespace cglens::views
