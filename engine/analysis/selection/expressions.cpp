#include "engine/analysis/selection/expressions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cglens::analysis {
namespace {

using replay::Cursor;
using trace::Node;
using trace::NodeId;
using trace::NodeResult;
using trace::event::DagRewrite;

bool carriesValue(const Node &producer, std::uint32_t result) {
  return result < producer.types.size() && producer.types[result] != "ch" &&
         producer.types[result] != "glue";
}

/// What it takes to tell two sides apart.
enum class Extra : std::uint8_t { None, Types, ConstantTypes, Details };

/// A constant pool's entry goes by its whole value.
std::string shortened(const std::string &text) {
  constexpr std::size_t Longest = 32;
  const std::size_t cut = text.find(' ', Longest);
  return cut == std::string::npos ? text : text.substr(0, cut) + " …";
}

/// "<zext>", for a load or a store that converts or steps its address.
std::string modeOf(const Node &node) {
  const std::size_t end = node.detail.rfind(')');
  return (node.opcode == "load" || node.opcode == "store") && end != std::string::npos &&
                 end + 2 < node.detail.size()
             ? "<" + node.detail.substr(end + 2) + ">"
             : "";
}

/// The two sides of a rewrite, as the sets of nodes that are spelled out.
class Sides {
public:
  Sides(const Cursor &cursor, const DagRewrite &rewrite)
      : cursor_(cursor), rewrite_(rewrite), before_(cursor.before().dag),
        after_(cursor.state().dag) {
    for (const NodeId root : roots())
      gather(root, root == rewrite.replaced);
    left_.push_back(rewrite.replaced);
    for (const NodeResult operand : former(rewrite.replaced).operands)
      reachesShared(operand, 1);
  }

  void spellWith(Extra extra) { extra_ = extra; }
  const std::vector<NodeId> &left() const { return left_; }
  std::vector<NodeId> roots() const {
    return !rewrite_.parts.empty() ? rewrite_.parts
           : rewrite_.replacement  ? std::vector{rewrite_.replacement}
                                   : std::vector<NodeId>();
  }

  std::string spell(NodeResult used, bool isLeft, std::size_t &room, bool isRoot) const {
    constexpr std::size_t MostOperands = 8;
    const Node &node = isLeft ? former(used.node) : *after_.find(used.node);
    const bool open = isLeft ? std::ranges::count(left_, node.id) > 0 : right_.contains(node.id);
    const std::string type = carriesValue(node, used.result) ? ":" + node.types[used.result] : "";
    if (node.isInline())
      return shortened(cursor_.names().operand(used)) +
             (extra_ == Extra::ConstantTypes ? type : "");
    if (!open || room == 0 ||
        (!isRoot && (isLeft || used.result != 0) && !carriesValue(node, used.result)))
      return cursor_.names().operand(used);
    --room;
    std::string text = "(" + node.opcode + (extra_ == Extra::Types ? type : "") + modeOf(node);
    for (std::size_t index = 0; index < std::min(node.operands.size(), MostOperands); ++index)
      text += (index == 0 ? " " : ", ") + spell(node.operands[index], isLeft, room, false);
    return text + (node.operands.size() > MostOperands ? ", …" : "") +
           (extra_ == Extra::Details && !node.detail.empty() ? " :: " + node.detail : "") + ")";
  }

private:
  /// A node may be made and replaced between two looks.
  const Node &former(NodeId id) const {
    return before_.find(id) != nullptr ? *before_.find(id) : *after_.find(id);
  }

  void gather(NodeId root, bool inPlace) {
    for (std::vector<NodeId> work{root}; !work.empty(); inPlace = false) {
      const NodeId id = work.back();
      work.pop_back();
      if (before_.find(id) != nullptr && !inPlace)
        shared_.insert(id);
      else if (right_.insert(id).second)
        for (const NodeResult operand : after_.find(id)->operands)
          work.push_back(operand.node);
    }
  }

  /// Takes the node into the left side if the right does its work: it has gone, or it only computes
  /// a value from nodes that the right side uses.
  bool reachesShared(NodeResult used, std::size_t depth) {
    constexpr std::size_t Deepest = 6;
    const Node &node = former(used.node);
    if (node.isInline() || !carriesValue(node, used.result))
      return false;
    if (shared_.contains(node.id))
      return true;
    if (const auto [known, isNew] = reaches_.try_emplace(node.id, false); !isNew || depth > Deepest)
      return known->second;
    const bool gone = after_.nodes[node.id.index() - after_.firstNode].erased;
    const bool selects = rewrite_.agent >= trace::Agent::Table;
    const bool ordered = std::ranges::count(node.types, "ch") > 0;
    if (node.opcode == "CopyFromReg" || (selects && ordered && !gone))
      return false;
    bool reaches = gone || (selects && std::ranges::all_of(node.operands, [&](NodeResult one) {
                              return former(one.node).isInline() && shared_.contains(one.node);
                            }));
    for (const NodeResult operand : node.operands)
      reaches |= reachesShared(operand, depth + 1);
    if (reaches)
      left_.push_back(node.id);
    return reaches_[node.id] = reaches;
  }

  const Cursor &cursor_;
  const DagRewrite &rewrite_;
  const replay::DagState &before_;
  const replay::DagState &after_;
  std::vector<NodeId> left_;
  std::set<NodeId> right_;
  std::set<NodeId> shared_;
  std::map<NodeId, bool> reaches_;
  Extra extra_ = Extra::None;
};

Expressions spellBoth(const Sides &sides, NodeId replaced) {
  constexpr std::size_t MostNodes = 7;
  std::size_t room = MostNodes;
  Expressions both{sides.spell({replaced}, true, room, true)};
  std::vector<std::string> results;
  for (const NodeId root : sides.roots())
    results.push_back(sides.spell({root}, false, room = MostNodes / sides.roots().size(), true));
  both.after = fmt::format("{}", fmt::join(results, " and "));
  return both;
}

} // namespace

Expressions expressionsOf(const Cursor &cursor, const DagRewrite &rewrite) {
  Sides sides(cursor, rewrite);
  for (const Extra extra : {Extra::None, Extra::Types, Extra::ConstantTypes, Extra::Details}) {
    sides.spellWith(extra);
    if (Expressions both = spellBoth(sides, rewrite.replaced); both.before != both.after)
      return both;
  }
  sides.spellWith(Extra::None);
  return spellBoth(sides, rewrite.replaced);
}

std::vector<NodeId> coveredBy(const Cursor &cursor) {
  const auto *rewrite = cursor.step().as<DagRewrite>();
  const Node *made = rewrite != nullptr ? cursor.state().dag.find(rewrite->replacement) : nullptr;
  const Node *former = made != nullptr ? cursor.before().dag.find(rewrite->replaced) : nullptr;
  if (former == nullptr || former->selected || !made->selected)
    return {};
  return Sides(cursor, *rewrite).left();
}

} // namespace cglens::analysis
