#include "engine/replay/changes.h"

namespace cglens::replay {
namespace {

/// The fewest elements of `after` whose moving explains its order. Others are added or removed.
template <class T>
std::vector<T> displaced(const std::vector<T> &before, const std::vector<T> &after) {
  const auto [oldHead, head] = std::ranges::mismatch(before, after);
  const auto [oldTail, newTail] =
      std::mismatch(before.rbegin(), std::make_reverse_iterator(oldHead), after.rbegin(),
                    std::make_reverse_iterator(head));
  if (oldHead == oldTail.base() || head == newTail.base())
    return {};
  std::vector<std::pair<T, std::size_t>> sorted;
  for (auto at = oldHead; at != oldTail.base(); ++at)
    sorted.emplace_back(*at, at - oldHead);
  std::ranges::sort(sorted);
  std::vector<T> kept;
  std::vector<std::size_t> positions; // Of those, before.
  for (auto at = head; at != newTail.base(); ++at)
    if (const auto old = std::ranges::lower_bound(sorted, std::pair(*at, std::size_t{0}));
        old != sorted.end() && old->first == *at) {
      kept.push_back(*at);
      positions.push_back(old->second);
    }

  // Those in a longest run of rising old positions have stayed put.
  constexpr std::size_t Start = SIZE_MAX;
  std::vector<std::size_t> tails;
  std::vector<std::size_t> previous(kept.size());
  for (std::size_t index = 0; index < kept.size(); ++index) {
    const auto tail = std::ranges::lower_bound(tails, positions[index], {},
                                               [&](std::size_t at) { return positions[at]; });
    previous[index] = tail == tails.begin() ? Start : tail[-1];
    if (tail == tails.end())
      tails.push_back(index);
    else
      *tail = index;
  }
  for (std::size_t index = tails.empty() ? Start : tails.back(); index != Start;
       index = previous[index])
    kept[index] = {};
  std::erase(kept, T{});
  return kept;
}

std::set<Edge> edgesOf(const State &state, BlockId block) {
  std::set<Edge> edges;
  if (state.has(block))
    for (const trace::Successor &successor : state[block].header->successors)
      edges.insert({block, successor.block});
  return edges;
}

class Comparison {
public:
  Comparison(const State &before, const State &after) : before_(before), after_(after) {}

  void compareCode(BlockId block) {
    static const std::vector<InstructionId> None;
    const auto &old = before_.has(block) ? before_[block].code : None;
    const auto &now = after_.has(block) ? after_[block].code : None;
    if (old == now)
      return;
    edited(block);
    for (const InstructionId id : old)
      if (!after_.has(id))
        changes_.instructions[id] = Change::Removed;
    for (const InstructionId id : now)
      if (before_.blockOf(id) != block)
        changes_.instructions[id] = before_.has(id) ? Change::Moved : Change::Added;
    for (const InstructionId id : displaced(old, now))
      changes_.instructions[id] = Change::Moved;
  }

  void compareHeader(BlockId block) {
    const std::set<Edge> old = edgesOf(before_, block);
    const std::set<Edge> now = edgesOf(after_, block);
    std::ranges::set_difference(now, old,
                                std::inserter(changes_.addedEdges, changes_.addedEdges.end()));
    std::ranges::set_difference(old, now,
                                std::inserter(changes_.removedEdges, changes_.removedEdges.end()));
    if (before_.has(block) != after_.has(block))
      changes_.blocks[block] = after_.has(block) ? Change::Added : Change::Removed;
    if (!before_.has(block) || !after_.has(block))
      return;
    const trace::Block &was = *before_[block].header;
    const trace::Block &is = *after_[block].header;
    changes_.renumbered += before_[block].number != after_[block].number ? 1 : 0;
    changes_.liveInsChanged |= was.liveIns != is.liveIns;
    changes_.probabilitiesChanged |= old == now && was.successors != is.successors;
    if (was != is)
      edited(block);
  }

  void compareVersion(InstructionId id) {
    if (!before_.has(id) || !after_.has(id) ||
        (before_[id].text == after_[id].text && before_[id].holes == after_[id].holes))
      return;
    changes_.instructions.emplace(id, Change::Edited);
    edited(after_.blockOf(id));
  }

  void compareLayout() {
    for (const BlockId block : displaced(before_.layout(after_.level), after_.layout(after_.level)))
      changes_.blocks[block] = Change::Moved;
  }

  Changes result() && { return std::move(changes_); }

private:
  void edited(BlockId block) { changes_.blocks.emplace(block, Change::Edited); }

  const State &before_;
  const State &after_;
  Changes changes_;
};

template <class Id> Change lookUp(const std::map<Id, Change> &changes, Id id) {
  const auto found = changes.find(id);
  return found != changes.end() ? found->second : Change::None;
}

} // namespace

Change Changes::of(InstructionId id) const { return lookUp(instructions, id); }
Change Changes::of(BlockId id) const { return lookUp(blocks, id); }

Changes changesBetween(const Timeline &timeline, const State &before, const State &after) {
  Comparison comparison(before, after);
  std::set<BlockId> blocks;
  bool laidOut = false;
  for (StepIndex index = before.applied; index < after.applied; ++index) {
    const auto &delta = timeline[index].code;
    if (!delta || delta->level != after.level)
      continue;
    for (const trace::Block &header : delta->blocks)
      blocks.insert(header.id);
    for (const trace::CodeSplice &edit : delta->splices)
      blocks.insert(edit.block);
    for (const trace::BlockNumber &number : delta->numbers)
      blocks.insert(number.block);
    blocks.insert(delta->erased.begin(), delta->erased.end());
    for (const trace::Instruction &version : delta->instructions)
      comparison.compareVersion(version.id);
    laidOut |= delta->layout.has_value();
  }
  for (const BlockId block : blocks) {
    comparison.compareCode(block);
    comparison.compareHeader(block);
  }
  if (laidOut)
    comparison.compareLayout();
  return std::move(comparison).result();
}

} // namespace cglens::replay
