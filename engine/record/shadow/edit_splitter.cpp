// Splits an observation into primitive steps, in an order in which each can stand alone:
// blocks are made, code moves, edges change, blocks are erased, and the layout settles.
#include "engine/record/shadow/code_mirror.h"

#include <unordered_set>

namespace cglens::record {

using trace::BlockId;
using trace::CodeDelta;
using trace::InstructionId;
namespace event = trace::event;

namespace {

using Successors = std::vector<trace::Successor>;

/// The edges of `from` that `to` lacks. A block can be a successor twice.
Successors missingFrom(Successors from, const Successors &to) {
  for (const trace::Successor &kept : to)
    if (const auto at = std::ranges::find(from, kept.block, &trace::Successor::block);
        at != from.end())
      from.erase(at);
  return from;
}

} // namespace

class CodeMirror::Splitter {
public:
  Splitter(CodeMirror &mirror, Observation observation)
      : mirror_(mirror), seen_(std::move(observation)) {}

  std::vector<trace::Step> split() && {
    std::ranges::sort(seen_.blocks, {}, &BlockView::id);
    createBlocks();
    editCode();
    editEdges();
    eraseBlocks();
    settle();
    return std::move(steps_);
  }

private:
  struct EdgeChange {
    BlockId block;
    const trace::Block *header = nullptr; ///< Null if the block is erased.
    Successors lost;
    Successors gained;
  };

  CodeDelta &step(trace::Event event) {
    return steps_.emplace_back(trace::Step{std::move(event)})
        .code.emplace(CodeDelta{.level = seen_.level});
  }
  Block &known(BlockId block) { return mirror_.blocks_[block.index()]; }
  std::vector<BlockId> &layout() { return mirror_.layouts_[static_cast<std::size_t>(seen_.level)]; }
  bool isErased(BlockId block) const {
    return std::ranges::find(seen_.erased, block) != seen_.erased.end();
  }
  const BlockView *viewOf(BlockId block) const {
    const auto view = std::ranges::lower_bound(seen_.blocks, block, {}, &BlockView::id);
    return view != seen_.blocks.end() && view->id == block ? &*view : nullptr;
  }

  void createBlocks() {
    for (const BlockView &view : seen_.blocks) {
      if (view.id.index() < mirror_.blocks_.size() || !view.header)
        continue;
      CodeDelta &delta = step(event::BlockCreate{view.id});
      trace::Block bare = *view.header;
      bare.successors.clear();
      mirror_.setHeader(delta, std::move(bare));
      mirror_.setNumber(delta, view.id, view.number.value_or(-1));
      place(delta, view.id);
    }
  }

  /// Puts a new block after the nearest earlier one that is already laid out.
  void place(CodeDelta &delta, BlockId block) {
    if (!seen_.layout)
      return;
    auto earlier = std::find(seen_.layout->rbegin(), seen_.layout->rend(), block);
    if (earlier == seen_.layout->rend())
      return;
    std::vector<BlockId> order = layout();
    auto anchor = order.rend();
    while (anchor == order.rend() && ++earlier != seen_.layout->rend())
      anchor = std::find(order.rbegin(), order.rend(), *earlier);
    order.insert(anchor.base(), block);
    mirror_.setLayout(delta, std::move(order));
  }

  /// A split or a merge, if all that changed blocks went from one block to one other.
  trace::Event classifyMove(BlockId from, BlockId to, const std::vector<InstructionId> &moved) {
    const std::vector<InstructionId> &old = known(from).code;
    if (to.index() >= mirror_.firstNewBlock_ && known(to).code.empty()) {
      const BlockView &target = *viewOf(to);
      const bool leadsBack = target.header && target.header->successors.size() == 1 &&
                             target.header->successors[0].block == from;
      if (moved.back() == old.back() || (moved.front() == old.front() && leadsBack))
        return event::BlockSplit{from, to};
    }
    const BlockView *source = viewOf(from);
    const bool emptied = source != nullptr && source->code && source->code->empty();
    if (isErased(from) ||
        (emptied && (moved.size() > 1 || mirror_.instructions_[moved.back().index()].terminator)))
      return event::BlockMerge{from, to};
    return event::CodeEdit{};
  }

  void editCode() {
    std::vector<InstructionId> moved;
    std::vector<std::pair<BlockId, BlockId>> routes;
    bool spliced = false;
    for (const BlockView &view : seen_.blocks) {
      if (!view.code || *view.code == known(view.id).code)
        continue;
      spliced = true;
      for (const InstructionId id : *view.code) {
        const BlockId from = id.index() < mirror_.instructions_.size()
                                 ? mirror_.instructions_[id.index()].block
                                 : BlockId();
        if (!from || from == view.id)
          continue;
        moved.push_back(id);
        if (routes.empty() || routes.back() != std::pair(from, view.id))
          routes.emplace_back(from, view.id);
      }
    }
    if (!spliced)
      return; // Instructions that only changed, such as PHIs, go with the edges that they follow.

    CodeDelta &delta =
        step(routes.size() == 1 ? classifyMove(routes[0].first, routes[0].second, moved)
                                : event::CodeEdit{});
    mirror_.setInstructions(delta, std::exchange(seen_.instructions, {}));
    for (BlockView &view : seen_.blocks)
      if (view.code)
        mirror_.setCode(delta, view.id, *std::exchange(view.code, std::nullopt));
    for (const BlockId block : seen_.erased) {
      std::vector<InstructionId> left = known(block).code;
      std::erase_if(
          left, [&](InstructionId id) { return mirror_.instructions_[id.index()].block != block; });
      mirror_.setCode(delta, block, std::move(left));
    }
  }

  void editEdges() {
    std::vector<EdgeChange> changes;
    for (const BlockView &view : seen_.blocks)
      if (view.header) {
        const Successors &old = known(view.id).header.successors;
        changes.push_back({view.id, &*view.header, missingFrom(old, view.header->successors),
                           missingFrom(view.header->successors, old)});
      }
    for (const BlockId block : seen_.erased)
      changes.push_back({block, nullptr, known(block).header.successors});

    for (EdgeChange &from : changes)
      if (!from.lost.empty() && from.lost.size() == known(from.block).header.successors.size())
        transfer(from, changes);
    for (EdgeChange &change : changes) {
      // The edges out of an erased block go with it.
      while (change.header != nullptr && !change.lost.empty())
        alter(edgeStep(event::EdgeRemove{change.block, change.lost.front().block}), change,
              {change.lost.front()}, {});
      while (!change.gained.empty())
        alter(edgeStep(event::EdgeAdd{change.block, change.gained.front().block}), change, {},
              {change.gained.front()});
    }
  }

  /// One step, if another block has gained all the successors that `from` had.
  void transfer(EdgeChange &from, std::vector<EdgeChange> &changes) {
    const auto to = std::ranges::find_if(changes, [&](const EdgeChange &other) {
      return !other.gained.empty() && missingFrom(from.lost, other.gained).empty();
    });
    if (to == changes.end())
      return;
    event::EdgeTransfer event{from.block, to->block};
    for (const trace::Successor &successor : from.lost)
      event.successors.push_back(successor.block);
    const Successors moved = from.lost;
    CodeDelta &delta = edgeStep(std::move(event));
    alter(delta, from, moved, {});
    alter(delta, *to, {}, moved);
  }

  CodeDelta &edgeStep(trace::Event event) {
    CodeDelta &delta = step(std::move(event));
    mirror_.setInstructions(delta, std::exchange(seen_.instructions, {}));
    return delta;
  }

  void alter(CodeDelta &delta, EdgeChange &change, const Successors &lose, const Successors &gain) {
    change.lost = missingFrom(change.lost, lose);
    change.gained = missingFrom(change.gained, gain);
    trace::Block header = known(change.block).header;
    header.successors = missingFrom(header.successors, lose);
    header.successors.insert(header.successors.end(), gain.begin(), gain.end());
    if (change.header != nullptr && change.lost.empty() && change.gained.empty())
      header = *change.header;
    mirror_.setHeader(delta, std::move(header));
  }

  void eraseBlocks() {
    for (const BlockId block : std::exchange(seen_.erased, {})) {
      CodeDelta &delta = step(event::BlockErase{block});
      mirror_.erase(delta, block);
      std::vector<BlockId> order = layout();
      std::erase(order, block);
      mirror_.setLayout(delta, std::move(order));
    }
  }

  /// What is left: the order of blocks, their numbers and live-ins, and changed instructions.
  void settle() {
    if (seen_.layout && *seen_.layout != layout())
      step(event::BlockMove{});
    const bool alone = steps_.empty();
    if (alone)
      seen_.facts.reset(); // They are no step of their own, and keep until the pass ends.
    CodeDelta &delta = alone ? step(event::CodeEdit{}) : *steps_.back().code;
    mirror_.setAll(delta, std::move(seen_));
    if (alone && delta.empty())
      steps_.clear();
  }

  CodeMirror &mirror_;
  Observation seen_;
  std::vector<trace::Step> steps_;
};

std::vector<trace::Step> CodeMirror::takeAsSteps(Observation observation, Moment moment) {
  std::vector<trace::Step> steps = Splitter(*this, std::move(observation)).split();
  const auto cfgSteps = std::ranges::count_if(
      steps, [](const trace::Step &step) { return step.as<event::CodeEdit>() == nullptr; });
  for (trace::Step &step : steps)
    if (moment == Moment::PassEnd)
      step.sighting = trace::Sighting::AtPassEnd;
    else if (moment == Moment::BeforeProbe && cfgSteps > 1)
      step.sighting = trace::Sighting::Together;
  return steps;
}

} // namespace cglens::record
