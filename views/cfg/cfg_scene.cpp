#include "views/cfg/cfg_scene.h"

#include "engine/analysis/cfg/motion/frequencies.h"
#include "engine/analysis/cfg/moved_edges.h"
#include "engine/analysis/emission/assembly_listing.h"
#include "engine/analysis/narration/code_words.h"
#include "engine/trace/walk.h"
#include "views/cfg/block_card.h"
#include "views/cfg/stage.h"
#include "views/step_place.h"

namespace cglens::views {
namespace {

using replay::Edge;
using trace::BlockId;

class CfgBuilder {
public:
  CfgBuilder(const replay::Cursor &cursor, const SceneOptions &options)
      : cursor_(cursor), state_(cursor.state()), options_(options),
        code_(cursor, options.showDebug, options.fullPrint), flow_(state_),
        stage_(stageOf(cursor, options)), moved_(analysis::movedEdges(cursor)) {}

  Graph build() && {
    for (const BlockId block : stage_.blocks)
      addCard(block);
    for (const Thing &thing : options_.highlight)
      if (const auto *id = std::get_if<trace::InstructionId>(&thing))
        fill(state_.has(*id) ? state_.blockOf(*id) : cursor_.before().blockOf(*id));
    markWeighed();
    for (const Edge edge : stage_.edges)
      addLink(edge, linkOf(edge));
    for (const Edge edge : stage_.dominatorEdges)
      addLink(edge, {.style = LinkStyle::Dominator,
                     .absent = !state_.has(edge.to) || flow_.dominator(edge.to) != edge.from});
    addFrames();
    addFocus();
    for (const BlockId block : stage_.touched)
      graph_.anchors.push_back(cards_.at(block));
    if (options_.foldLoops || !options_.toggledLoops.empty())
      graph_ = foldFrames(std::move(graph_), [this](const Frame &frame, const auto &cards) {
        return foldedLoop(frame, cards);
      });
    fillThoseInSight();
    return std::move(graph_);
  }

private:
  std::optional<Card> foldedLoop(const Frame &frame, const std::vector<const Card *> &cards) const {
    const auto *loop = frame.thing ? std::get_if<LoopId>(&*frame.thing) : nullptr;
    if (loop == nullptr || options_.foldLoops == options_.toggledLoops.contains(loop->header))
      return std::nullopt;
    Card card{.thing = *loop, .title = frame.label, .tooltip = "Double-click to open the loop."};
    std::size_t blocks = 0;
    std::size_t instructions = 0;
    std::size_t changed = 0;
    for (const Card *member : cards) {
      const auto block = std::get<BlockId>(member->thing);
      card.inside.emplace_back(block);
      changed += member->mark != Mark::None ? 1 : 0;
      if (!state_.has(block))
        continue;
      ++blocks;
      for (const trace::InstructionId id : state_[block].code) {
        card.inside.emplace_back(id);
        instructions += state_[id].is(trace::Instruction::Debug) ? 0 : 1;
      }
    }
    card.lines.push_back({qt(analysis::counted(blocks, "block") + ", " +
                             analysis::counted(instructions, "instruction")),
                          Tone::Faint});
    if (changed > 0) {
      card.mark = Mark::Edited;
      card.lines.push_back(
          {qt(analysis::counted(changed, "block") + " changed"), Tone::Faint, Mark::Edited});
    }
    return card;
  }

  /// With only what decides whether it is in sight.
  void addCard(BlockId block) {
    cards_[block] = graph_.cards.size();
    const Mark mark = code_.markOf(block);
    const bool shown = state_.has(block) || mark == Mark::Removed;
    graph_.cards.push_back(
        {.thing = block,
         .mark = shown ? mark : Mark::None,
         .shadedBy = shown ? std::optional<Thing>(LiveBlock{block}) : std::nullopt,
         .absent = !shown});
  }

  void fill(BlockId block) {
    const auto index = cards_.find(block);
    if (index == cards_.end())
      return;
    Card &card = graph_.cards[index->second];
    if (!card.absent && card.title.isEmpty())
      card = cardOf(block, code_, options_);
    if (const auto room = stage_.rooms.find(block); room != stage_.rooms.end()) {
      card.widthRoom = room->second.width;
      card.lineRoom = room->second.lines;
    }
  }

  void fillThoseInSight() {
    const std::vector<bool> inSight = nearest(graph_, options_.cardLimit, options_.highlight);
    cards_.clear();
    for (std::size_t index = 0; index < inSight.size(); ++index)
      if (const auto *block = std::get_if<BlockId>(&graph_.cards[index].thing);
          block != nullptr && inSight[index]) {
        cards_[*block] = index;
        graph_.cards[index].title.clear();
        fill(*block);
      }
    if (options_.shadeByFrequency)
      shade();
    markWeighed();
  }

  /// The shade goes by the logarithm, from the coldest block that is worth telling apart.
  void shade() {
    constexpr double Coldest = 1.0 / 16;
    double hottest = 4;
    for (const BlockId block : state_.layout(state_.level))
      hottest = std::max<double>(hottest, state_[block].frequency.value_or(0));
    for (const auto &[block, index] : cards_)
      if (const auto frequency =
              state_.has(block) ? analysis::frequencyOf(state_, flow_, block) : std::nullopt) {
        Card &card = graph_.cards[index];
        card.heat = static_cast<float>(
            std::clamp(std::log(*frequency / Coldest) / std::log(hottest / Coldest), 0.0, 1.0));
        if (card.tag.isEmpty())
          card.tag = "×" + qt(analysis::spellFrequency(*frequency));
      }
  }

  /// The blocks of a decision that changes none of them.
  void markWeighed() {
    const auto mark = [&](BlockId block, Mark how, const QString &tag) {
      if (const auto index = cards_.find(block); index != cards_.end()) {
        Card &card = graph_.cards[index->second];
        card.tag = card.mark == Mark::Picked ? card.tag + ", " + tag : tag;
        card.mark = how;
      }
    };
    if (const auto *predicate = cursor_.step().as<trace::event::MotionPredicate>())
      for (const trace::event::Arm &arm : predicate->arms)
        mark(arm.block, predicate->accepted ? Mark::Picked : Mark::Pending,
             qt(analysis::counted(arm.cycles, "cycle")));
    if (const auto *remark = cursor_.step().as<trace::event::Remark>())
      mark(remark->block, Mark::Picked, "remark");
    const auto *wrap = cursor_.step().as<trace::event::MotionWrap>();
    if (wrap == nullptr)
      return;
    for (const trace::event::FrameNeed &need : wrap->needs)
      mark(need.block, Mark::Pending, "needs frame");
    for (const BlockId block : wrap->savePoints)
      mark(block, Mark::Picked, "save");
    for (const BlockId block : wrap->restorePoints)
      mark(block, Mark::Picked, "restore");
  }

  void addLink(Edge edge, Link link) {
    if (!cards_.contains(edge.from) || !cards_.contains(edge.to))
      return;
    link.from = cards_[edge.from];
    link.to = cards_[edge.to];
    link.absent |= graph_.cards[link.from].absent || graph_.cards[link.to].absent;
    graph_.links.push_back(std::move(link));
  }

  Link goneLinkOf(Edge edge) const {
    if (!code_.changes().removedEdges.contains(edge))
      return {.absent = true};
    const bool moved =
        std::ranges::any_of(moved_, [&](const auto &one) { return one.second == edge; });
    return {.style = moved ? LinkStyle::MovedFrom : LinkStyle::Removed};
  }

  Link linkOf(Edge edge) const {
    if (!state_.has(edge.from))
      return goneLinkOf(edge);
    const std::vector<trace::Successor> &successors = state_[edge.from].header->successors;
    const auto successor = std::ranges::find(successors, edge.to, &trace::Successor::block);
    if (successor == successors.end())
      return goneLinkOf(edge);

    Link link{.critical = !options_.hidesClues && flow_.isCritical(edge)};
    QStringList words;
    if (const auto &probability = successor->probability; probability && successors.size() > 1)
      words << qt(replay::percentage(*probability));
    if (const auto times = std::ranges::count(successors, edge.to, &trace::Successor::block);
        times > 1)
      words << QString("×%1").arg(times);
    if (const auto move = moved_.find(edge); move != moved_.end()) {
      const Edge was = move->second;
      link.style = LinkStyle::Moved;
      link.origin = {was.from, was.to};
      words << qt(was.from != edge.from ? "from " + analysis::nameOf(cursor_, was.from)
                                        : "was to " + analysis::nameOf(cursor_, was.to));
    } else if (code_.changes().addedEdges.contains(edge)) {
      link.style = LinkStyle::Added;
    } else if (flow_.isBackEdge(edge)) {
      link.style = LinkStyle::Back;
    } else if (flow_.fallsThrough(edge)) {
      link.style = LinkStyle::FallThrough;
    }
    link.label = words.join(" · ");
    return link;
  }

  /// A frame is drawn only at the steps at which its blocks are just those of a loop.
  void addFrames() {
    std::map<BlockId, std::size_t> innermost;
    for (const analysis::Loop &loop : stage_.loops) {
      for (const BlockId block : loop.blocks)
        innermost[block] = graph_.frames.size();
      std::set<BlockId> present = loop.blocks;
      std::erase_if(present, [&](BlockId block) { return !state_.has(block); });
      const analysis::Loop *now = state_.has(loop.header) ? flow_.loopOf(loop.header) : nullptr;
      const bool isLoop = now != nullptr && now->blocks == present;
      graph_.frames.push_back({{},
                               loop.parent,
                               isLoop ? "loop " + qt(cursor_.names().block(now->header)) : "",
                               isLoop ? std::optional<Thing>(LoopId{now->header}) : std::nullopt});
    }
    for (const auto &[block, frame] : innermost)
      if (cards_.contains(block))
        graph_.frames[frame].cards.push_back(cards_[block]);
  }

  void addFocus() {
    if (const auto card = cards_.find(placeOf(cursor_).block);
        card != cards_.end() && !graph_.cards[card->second].absent)
      graph_.focus.push_back(card->second);
    for (const BlockId block : trace::partsOf<BlockId>(cursor_.step().event, trace::role::Site))
      if (cards_.contains(block))
        graph_.focus.push_back(cards_[block]);
    for (const bool madeOrErased : {true, false})
      for (std::size_t index = 0; index < graph_.cards.size(); ++index)
        if (const Mark mark = graph_.cards[index].mark;
            mark != Mark::None && (mark == Mark::Added || mark == Mark::Removed) == madeOrErased)
          graph_.focus.push_back(index);
    for (const auto *edges : {&code_.changes().addedEdges, &code_.changes().removedEdges})
      for (const Edge edge : *edges)
        if (cards_.contains(edge.to))
          graph_.focus.push_back(cards_[edge.to]);
  }

  const replay::Cursor &cursor_;
  const replay::State &state_;
  const SceneOptions &options_;
  CodeLines code_;
  analysis::FlowGraph flow_;
  Stage stage_;
  std::map<Edge, Edge> moved_;
  std::unordered_map<BlockId, std::size_t> cards_;
  Graph graph_;
};

} // namespace

Scene cfgScene(const replay::Cursor &cursor, const SceneOptions &options) {
  const replay::State &state = cursor.state();
  Legend legend = editLegend();
  legend.insert(legend.end(), {{LinkStyle::Added, "new"},
                               {LinkStyle::Removed, "removed"},
                               {LinkStyle::Moved, "moved"},
                               {LinkStyle::MovedFrom, "from"},
                               {LinkStyle::Back, "back"}});
  if (!options.hidesClues)
    legend.push_back({Glyph::Critical, "critical"});
  if (state.level == trace::Level::Machine)
    legend.push_back({LinkStyle::FallThrough, "fall-through"});
  if (options.showDominators)
    legend.push_back({LinkStyle::Dominator, "immediately dominates"});
  if (options.shadeByFrequency)
    legend.push_back({&Theme::red, state.level == trace::Level::Ir ? "no frequencies in IR"
                                                                   : "×8: runs per call"});
  const QString level = state.level == trace::Level::Ir ? "IR" : "Machine code";
  return {CfgBuilder(cursor, options).build(),
          level + " · " + qt(analysis::counted(state.layout(state.level).size(), "block")),
          "cfg " + level, std::move(legend), true};
}

} // namespace cglens::views
