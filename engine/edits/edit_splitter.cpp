// Splits an observation into primitive steps, in an order in which each can stand alone:
// blocks are made, code moves, edges change, PHIs and live-ins follow, blocks are erased, and the
// layout settles.
#include "engine/edits/code_mirror.h"

#include <map>
#include <span>

namespace cglens::edits {

using trace::BlockId;
using trace::CodeDelta;
using trace::InstructionId;
namespace event = trace::event;

namespace {

using Successors = std::vector<trace::Successor>;

/// The edges of `from` that `to` lacks. A block can be a successor twice.
Successors missingFrom(const Successors &from, const Successors &to) {
  const auto [ownRest, otherRest] =
      std::ranges::mismatch(from, to, {}, &trace::Successor::block, &trace::Successor::block);
  std::map<BlockId, std::size_t> unmatched;
  for (const trace::Successor &edge : std::span(otherRest, to.end()))
    ++unmatched[edge.block];
  Successors missing;
  for (const trace::Successor &edge : std::span(ownRest, from.end()))
    if (const auto match = unmatched.find(edge.block);
        match != unmatched.end() && match->second > 0)
      --match->second;
    else
      missing.push_back(edge);
  return missing;
}

template <class Wanted>
std::vector<trace::Instruction> extract(std::vector<trace::Instruction> &from, Wanted wanted) {
  std::vector<trace::Instruction> taken;
  for (trace::Instruction &one : std::exchange(from, {}))
    (wanted(one) ? taken : from).push_back(std::move(one));
  return taken;
}

} // namespace

class CodeMirror::Splitter {
public:
  Splitter(CodeMirror &mirror, Observation observation)
      : mirror_(mirror), seen_(std::move(observation)) {}

  std::vector<trace::Step> split() && {
    std::ranges::sort(seen_.blocks, {}, &BlockView::id);
    createBlocks();
    findEdgeChanges();
    holdPhisBack();
    // A branch follows its edge. Any other code comes first.
    const bool branchesOnly = onlyTerminatorsChange();
    if (!branchesOnly)
      editCode();
    transferEdges();
    redirectEdges();
    if (branchesOnly && seen_.level == trace::Level::Machine)
      updateTerminators();
    addAndRemoveEdges();
    updateTerminators();
    updatePhis();
    updateHeaders();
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
  BlockId blockOf(InstructionId id) const {
    return id.index() < mirror_.instructions_.size() ? mirror_.blockOf(id) : BlockId();
  }
  bool is(InstructionId id, trace::Instruction::Flag flag) const {
    if (id.index() < mirror_.instructions_.size())
      return (mirror_.instructions_[id.index()].flags & flag) != 0;
    return std::ranges::find(seen_.instructions, id, &trace::Instruction::id)->is(flag);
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
      bare.liveIns.clear();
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
    // An IR block that awaits deletion is left with a new "unreachable".
    const bool emptied =
        source != nullptr && source->code &&
        (source->code->empty() ||
         (seen_.level == trace::Level::Ir && source->code->size() == 1 &&
          !blockOf(source->code->front()) && source->header && source->header->successors.empty()));
    if (isErased(from) ||
        (emptied && (moved.size() > 1 || is(moved.back(), trace::Instruction::Terminator))))
      return event::BlockMerge{from, to};
    return event::CodeEdit{};
  }

  /// A duplicate, if one block's code was copied into another, with its branch or else in full.
  trace::Event classifyCopies() {
    std::map<BlockId, std::vector<const trace::Instruction *>> copies;
    for (const trace::Instruction &version : seen_.instructions)
      if (version.id.index() >= mirror_.instructions_.size() && blockOf(version.clonedFrom))
        copies[blockOf(version.clonedFrom)].push_back(&version);
    for (const auto &[from, clones] : copies) {
      const auto body = std::ranges::count_if(known(from).code, [&](InstructionId id) {
        return !is(id, trace::Instruction::Phi) && !is(id, trace::Instruction::Terminator);
      });
      const trace::Instruction &last = *clones.back();
      if (!last.is(trace::Instruction::Terminator) &&
          (std::ssize(clones) < body || last.is(trace::Instruction::Debug)))
        continue;
      for (const BlockView &view : seen_.blocks)
        if (view.id != from && view.code && std::ranges::count(*view.code, last.id) > 0)
          return event::BlockDuplicate{from, view.id};
    }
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
        const BlockId from = blockOf(id);
        if (!from || from == view.id)
          continue;
        moved.push_back(id);
        if (routes.empty() || routes.back() != std::pair(from, view.id))
          routes.emplace_back(from, view.id);
      }
    }
    if (!spliced)
      return; // Instructions that only changed go with the edges that they follow.

    CodeDelta &delta =
        step(routes.size() == 1 ? classifyMove(routes[0].first, routes[0].second, moved)
                                : classifyCopies());
    takeCode(delta);
    for (const BlockId block : seen_.erased) {
      std::vector<InstructionId> left = known(block).code;
      std::erase_if(left, [&](InstructionId id) { return blockOf(id) != block; });
      mirror_.setCode(delta, block, std::move(left));
    }
  }

  void takeCode(CodeDelta &delta) {
    mirror_.setInstructions(delta, std::exchange(seen_.instructions, {}));
    for (BlockView &view : seen_.blocks)
      if (view.code)
        mirror_.setCode(delta, view.id, *std::exchange(view.code, std::nullopt));
  }

  /// True if each instruction that comes, goes or changes is a terminator that stays in its block.
  bool onlyTerminatorsChange() {
    const auto ends = [&](InstructionId id) { return is(id, trace::Instruction::Terminator); };
    if (!std::ranges::all_of(seen_.instructions, [&](const trace::Instruction &version) {
          return version.is(trace::Instruction::Terminator) &&
                 (blockOf(version.id) || !version.clonedFrom);
        }))
      return false;
    return std::ranges::all_of(seen_.blocks, [&](const BlockView &view) {
      if (!view.code)
        return true;
      const std::vector<InstructionId> &old = known(view.id).code;
      const auto [gone, come] = std::ranges::mismatch(old, *view.code);
      return std::all_of(gone, old.end(), ends) &&
             std::all_of(come, view.code->end(), [&](InstructionId id) {
               return ends(id) && (!blockOf(id) || blockOf(id) == view.id);
             });
    });
  }

  void updateTerminators() {
    const bool changed = std::ranges::any_of(seen_.blocks, [&](const BlockView &view) {
      return view.code && *view.code != known(view.id).code;
    });
    if (changed || (!seen_.instructions.empty() && onlyTerminatorsChange()))
      takeCode(step(event::TerminatorUpdate{}));
  }

  /// Edited PHIs get a step of their own, unless they are just part of some edit of code.
  void holdPhisBack() {
    const auto isEditedPhi = [&](const trace::Instruction &version) {
      return version.is(trace::Instruction::Phi) && blockOf(version.id);
    };
    if (edges_.empty() && !std::ranges::all_of(seen_.instructions, isEditedPhi))
      return;
    phis_ = extract(seen_.instructions, isEditedPhi);
  }

  void updatePhis() {
    if (!phis_.empty())
      mirror_.setInstructions(step(event::PhiUpdate{}), std::move(phis_));
  }

  template <class Event, class Member> void updateHeaders(Member trace::Block::*member) {
    CodeDelta *delta = nullptr;
    for (const BlockView &view : seen_.blocks)
      if (view.header && *view.header.*member != known(view.id).header.*member) {
        trace::Block header = known(view.id).header;
        header.*member = *view.header.*member;
        delta = delta != nullptr ? delta : &step(Event{});
        mirror_.setHeader(*delta, std::move(header));
      }
  }

  void updateHeaders() {
    if (seen_.level == trace::Level::Ir)
      return;
    updateHeaders<event::ProbabilityUpdate>(&trace::Block::successors);
    updateHeaders<event::LiveInUpdate>(&trace::Block::liveIns);
  }

  void findEdgeChanges() {
    for (const BlockView &view : seen_.blocks)
      if (view.header) {
        const Successors &old = known(view.id).header.successors;
        edges_.push_back({view.id, &*view.header, missingFrom(old, view.header->successors),
                          missingFrom(view.header->successors, old)});
      }
    for (const BlockId block : seen_.erased)
      edges_.push_back({block, nullptr, known(block).header.successors});
    std::erase_if(edges_,
                  [](const EdgeChange &one) { return one.lost.empty() && one.gained.empty(); });
  }

  /// One step where a block has gained all the successors that another had.
  void transferEdges() {
    for (EdgeChange &from : edges_) {
      if (from.lost.empty() || from.lost.size() != known(from.block).header.successors.size())
        continue;
      const auto to = std::ranges::find_if(edges_, [&](const EdgeChange &other) {
        return !other.gained.empty() && missingFrom(from.lost, other.gained).empty();
      });
      if (to == edges_.end() || isSplitEdge(from, *to))
        continue;
      event::EdgeTransfer event{from.block, to->block};
      for (const trace::Successor &successor : from.lost)
        event.successors.push_back(successor.block);
      const Successors moved = from.lost;
      CodeDelta &delta = edgeStep(std::move(event));
      alter(delta, from, moved, {});
      alter(delta, *to, {}, moved);
    }
  }

  /// A block that now reaches its one successor through another has handed it over only if code
  /// went along.
  bool isSplitEdge(const EdgeChange &from, const EdgeChange &to) const {
    return from.lost.size() == 1 && from.gained.size() == 1 && from.gained[0].block == to.block &&
           std::ranges::none_of(steps_, [](const trace::Step &one) {
             return one.as<event::BlockSplit>() != nullptr;
           });
  }

  void redirectEdges() {
    const auto allTo = [](const Successors &edges) {
      return !edges.empty() && std::ranges::all_of(edges, [&](const trace::Successor &one) {
        return one.block == edges[0].block;
      });
    };
    for (EdgeChange &change : edges_)
      if (allTo(change.lost) && allTo(change.gained))
        alter(edgeStep(
                  event::EdgeRedirect{change.block, change.gained[0].block, change.lost[0].block}),
              change, Successors(change.lost), Successors(change.gained));
  }

  void addAndRemoveEdges() {
    for (EdgeChange &change : edges_) {
      // The edges out of an erased block go with it.
      while (change.header != nullptr && !change.lost.empty())
        alter(edgeStep(event::EdgeRemove{change.block, change.lost.front().block}), change,
              {change.lost.front()}, {});
      while (!change.gained.empty())
        alter(edgeStep(event::EdgeAdd{change.block, change.gained.front().block}), change, {},
              {change.gained.front()});
    }
  }

  /// In IR a terminator is its edges. In machine code only a branch's new target goes with them.
  CodeDelta &edgeStep(trace::Event event) {
    CodeDelta &delta = step(std::move(event));
    if (seen_.level == trace::Level::Ir) {
      takeCode(delta);
    } else {
      mirror_.setInstructions(delta,
                              extract(seen_.instructions, [&](const trace::Instruction &one) {
                                return static_cast<bool>(blockOf(one.id));
                              }));
    }
    return delta;
  }

  void alter(CodeDelta &delta, EdgeChange &change, const Successors &lose, const Successors &gain) {
    change.lost = missingFrom(change.lost, lose);
    change.gained = missingFrom(change.gained, gain);
    trace::Block header = known(change.block).header;
    header.successors = missingFrom(header.successors, lose);
    header.successors.insert(header.successors.end(), gain.begin(), gain.end());
    if (change.header != nullptr && change.lost.empty() && change.gained.empty())
      header.successors = change.header->successors;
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

  /// What is left: the order of blocks, their numbers and names, and changed instructions.
  void settle() {
    if (seen_.layout && *seen_.layout != layout())
      step(event::BlockMove{});
    // Making a block explains no change to another.
    const auto isNews = [&](const BlockView &view) {
      return view.header && *view.header != mirror_.header(view.id);
    };
    const bool alone = steps_.empty() ||
                       (steps_.back().as<event::BlockCreate>() != nullptr &&
                        (!seen_.instructions.empty() || std::ranges::any_of(seen_.blocks, isNews)));
    if (alone)
      seen_.facts.reset(); // They are no step of their own, and keep until the pass ends.
    CodeDelta &delta = alone ? step(event::CodeEdit{}) : *steps_.back().code;
    mirror_.setAll(delta, std::move(seen_));
    if (alone && delta.empty())
      steps_.pop_back();
  }

  CodeMirror &mirror_;
  Observation seen_;
  std::vector<EdgeChange> edges_;
  std::vector<trace::Instruction> phis_;
  std::vector<trace::Step> steps_;
};

std::vector<trace::Step> CodeMirror::takeAsSteps(Observation observation, Moment moment) {
  if (observation.empty())
    return {};
  std::vector<trace::Step> steps = Splitter(*this, std::move(observation)).split();
  const auto cfgSteps = std::ranges::count_if(steps, &trace::Step::editsCfg);
  for (trace::Step &step : steps)
    if (moment == Moment::PassEnd && cfgSteps > 0)
      step.sighting = trace::Sighting::AtPassEnd;
    else if (moment == Moment::BeforeProbe && cfgSteps > 1)
      step.sighting = trace::Sighting::Together;
  return steps;
}

} // namespace cglens::edits
