#include "engine/edits/rewrite_grouper.h"

#include "engine/trace/walk.h"

namespace cglens::edits {
namespace {

namespace event = trace::event;
using trace::Family;
using trace::Step;

template <class E> bool is(const Step &step) { return step.as<E>() != nullptr; }

bool editsOnlyCode(const Step &step) {
  return is<event::CodeEdit>(step) || step.is(Family::Update) || step.is(Family::Value);
}

void deepen(std::vector<Step> &steps) {
  for (Step &step : steps)
    step.depth = std::min<std::uint8_t>(step.depth + 1, trace::MaxDepth);
}

/// Gives `closer` the edits of `member`, which came just before it.
void absorb(Step &closer, Step member) {
  closer.code = std::move(member.code);
  if (!member.liveness)
    return;
  if (closer.liveness) {
    std::ranges::move(closer.liveness->lives, std::back_inserter(member.liveness->lives));
    std::ranges::move(closer.liveness->homes, std::back_inserter(member.liveness->homes));
    std::ranges::move(closer.liveness->gaps, std::back_inserter(member.liveness->gaps));
  }
  closer.liveness = std::move(member.liveness);
}

} // namespace

RewriteGrouper::Item RewriteGrouper::itemOf(Step step) const {
  Item item;
  for (const trace::BlockId block :
       trace::partsOf<trace::BlockId>(step.event, trace::role::Site | trace::role::EdgeEnd))
    item.blocks.insert(block);
  if (const auto &code = step.code) {
    for (const trace::CodeSplice &edit : code->splices)
      item.blocks.insert(edit.block);
    for (const trace::Block &header : code->blocks)
      item.blocks.insert(header.id);
    for (const trace::Instruction &version : code->instructions)
      item.blocks.insert(mirror_.blockOf(version.id));
    item.blocks.insert(code->erased.begin(), code->erased.end());
    // Moving one block rotates a stretch of the layout, so it is at one end of that.
    if (is<event::BlockMove>(step) && code->layout && !code->layout->inserted.empty())
      item.blocks.insert({code->layout->inserted.front(), code->layout->inserted.back()});
    item.blocks.erase(trace::BlockId());
  }
  item.steps.push_back(std::move(step));
  return item;
}

void RewriteGrouper::add(Step step, bool mayJoin) {
  if (inCall() || (mayJoin && !step.is(Family::Reg)))
    return route(itemOf(std::move(step)), mayJoin);
  close({});
  sink_(std::move(step));
}

void RewriteGrouper::endCall(std::optional<Step> closer, bool mayJoin) {
  std::vector<Item> items = std::move(calls_.back());
  calls_.pop_back();
  // A plain wrapper says nothing round no edit, or round one step that has a name of its own.
  if (closer && is<event::Rewrite>(*closer) && !closer->liveness &&
      (items.empty() || (items.size() == 1 && items[0].steps.back().is(Family::Reg))))
    closer.reset();
  if (!closer) {
    for (Item &item : items)
      route(std::move(item), mayJoin);
    return;
  }
  Item whole;
  for (Item &item : items) {
    whole.blocks.merge(item.blocks);
    std::ranges::move(item.steps, std::back_inserter(whole.steps));
  }
  if (whole.steps.size() == 1 && is<event::CodeEdit>(whole.steps[0])) {
    absorb(*closer, std::move(whole.steps[0]));
    whole.steps.clear();
  } else if (items.size() == 1 && whole.steps.size() > 1 &&
             is<event::Rewrite>(whole.steps.back()) && !whole.steps.back().liveness) {
    whole.steps.pop_back(); // One call that only makes another goes by the outer name.
  } else {
    deepen(whole.steps);
  }
  whole.steps.push_back(std::move(*closer));
  route(std::move(whole), mayJoin);
}

void RewriteGrouper::route(Item item, bool mayJoin) {
  if (inCall())
    return calls_.back().push_back(std::move(item));
  const Step &step = item.steps.back();
  if (mayJoin && editsOnlyCode(step))
    return undecided_.push_back(std::move(item));
  const bool isCall = is<event::Rewrite>(step) || is<event::EdgeSplit>(step);
  if (!mayJoin ||
      (isCall ? orphans_.empty() : !step.editsCfg() && !is<event::BranchTooFar>(step))) {
    close({});
    return emit(std::move(item));
  }
  if (!continues(item))
    close(is<event::BranchTooFar>(step) ? Blocks() : item.blocks);
  for (Item &edit : std::exchange(undecided_, {}))
    join(std::move(edit));
  join(std::move(item));
}

bool RewriteGrouper::continues(const Item &item) const {
  if (members_.empty())
    return false;
  const Step &step = item.steps.back();
  const Step &last = members_.back().steps.back();
  if (is<event::BranchTooFar>(step))
    return is<event::BranchTooFar>(last) && undecided_.empty();
  const bool relaxing = is<event::BranchTooFar>(members_.front().steps.back());
  if (relaxing || !orphans_.empty())
    return true;
  if (is<event::BlockCreate>(step))
    return false;
  if (is<event::BlockErase>(last) && !is<event::BlockErase>(step) && !is<event::BlockMerge>(step))
    return false;
  if (is<event::BlockMove>(last) && is<event::BlockMove>(step))
    return false;
  return std::ranges::any_of(item.blocks, [&](trace::BlockId id) { return blocks_.contains(id); });
}

void RewriteGrouper::join(Item item) {
  for (const Step &step : item.steps) {
    if (const auto *create = step.as<event::BlockCreate>())
      orphans_.insert(create->block);
    if (step.code) {
      for (const trace::Block &header : step.code->blocks)
        for (const trace::Successor &successor : header.successors)
          if (successor.block != header.id)
            orphans_.erase(successor.block);
      for (const trace::BlockId block : step.code->erased)
        orphans_.erase(block);
    }
  }
  for (const trace::BlockId block : item.blocks) {
    blocks_.insert(block);
    reach_.insert(block);
    for (const trace::Successor &successor : mirror_.header(block).successors)
      reach_.insert(successor.block);
  }
  members_.push_back(std::move(item));
}

/// A split edge, if that is all that the members do to the CFG.
trace::Event RewriteGrouper::eventOfMembers() const {
  std::vector<const Step *> edits;
  for (const Item &member : members_)
    if (const Step &step = member.steps.back(); !editsOnlyCode(step))
      edits.push_back(&step);
  if (edits.size() != 3 || !is<event::BlockCreate>(*edits[0]))
    return event::Rewrite{};
  if (is<event::EdgeAdd>(*edits[1]))
    std::swap(edits[1], edits[2]);
  const trace::BlockId between = edits[0]->as<event::BlockCreate>()->block;
  const auto *in = edits[1]->as<event::EdgeRedirect>();
  const auto *out = edits[2]->as<event::EdgeAdd>();
  if (in != nullptr && out != nullptr && in->to == between &&
      *out == event::EdgeAdd{between, in->former})
    return event::EdgeSplit{in->from, out->to, between};
  return event::Rewrite{};
}

/// Ends the open rewrite. The last undecided edits stay so, if they lie in the blocks of `next`.
void RewriteGrouper::close(const Blocks &next) {
  const auto within = [](const Blocks &blocks) {
    return [&blocks](const Item &item) {
      return !item.blocks.empty() && std::ranges::includes(blocks, item.blocks);
    };
  };
  const auto trailing = std::ranges::find_if_not(undecided_, within(reach_));
  const auto leading =
      std::find_if_not(undecided_.rbegin(), std::make_reverse_iterator(trailing), within(next))
          .base();
  std::move(undecided_.begin(), trailing, std::back_inserter(members_));
  if (members_.size() > 1) {
    Step closer{eventOfMembers(), members_.back().steps.back().pass,
                members_.back().steps.back().depth, trace::Sighting::Derived};
    for (Item &member : members_)
      deepen(member.steps);
    members_.back().steps.push_back(std::move(closer));
  }
  std::move(trailing, leading, std::back_inserter(members_));
  undecided_.erase(undecided_.begin(), leading);
  for (Item &member : std::exchange(members_, {}))
    emit(std::move(member));
  blocks_.clear();
  reach_.clear();
  orphans_.clear();
}

void RewriteGrouper::emit(Item item) {
  for (Step &step : item.steps)
    sink_(std::move(step));
}

void RewriteGrouper::flush() {
  while (inCall())
    endCall(std::nullopt, false);
  close({});
}

} // namespace cglens::edits
