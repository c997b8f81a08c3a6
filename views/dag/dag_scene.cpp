#include "views/dag/dag_scene.h"

#include "engine/analysis/narration.h"
#include "engine/analysis/wording.h"

namespace cglens::views {
namespace {

LinkStyle styleOf(const trace::Node &producer, std::uint32_t result) {
  const std::string_view type =
      result < producer.types.size() ? producer.types[result] : std::string_view();
  return type == "glue" ? LinkStyle::Glue : type == "ch" ? LinkStyle::Chain : LinkStyle::Data;
}

Card cardOf(const trace::Node &node, const replay::Names &names) {
  Card card{.thing = node.id,
            .title = qt(node.opcode),
            .aside = qt(names.node(node.id) + ": " + names.types(node)),
            .tooltip = qt(names.text(node))};
  if (!node.operands.empty())
    card.lines.push_back({qt(names.operands(node))});
  if (!node.detail.empty())
    card.lines.push_back({qt(node.detail), Tone::Faint});
  return card;
}

} // namespace

Scene dagScene(const replay::Cursor &cursor, const SceneOptions &) {
  const replay::DagState &dag = cursor.state().dag;
  if (!dag.block)
    return {QString("No SelectionDAG has been built up to this step.")};
  Graph graph;
  std::map<trace::NodeId, std::size_t> cards;
  for (const replay::NodeState &node : dag.nodes)
    if (!node.erased && !node.version->passive) {
      cards[node.version->id] = graph.cards.size();
      graph.cards.push_back(cardOf(*node.version, cursor.names()));
    }
  for (const auto &[id, card] : cards)
    for (const trace::NodeResult &operand : dag.find(id)->operands)
      if (cards.contains(operand.node))
        graph.links.push_back(
            {cards[operand.node], card, styleOf(*dag.find(operand.node), operand.result)});
  const QString heading =
      headingOf({analysis::ageOf(cursor, dag.lastStep), cursor.names().block(dag.block),
                 analysis::counted(cards.size(), "node")});
  return {std::move(graph),
          heading,
          QString("dag %1").arg(dag.firstNode),
          {{LinkStyle::Data, "data"}, {LinkStyle::Chain, "chain"}, {LinkStyle::Glue, "glue"}}};
}

} // namespace cglens::views
