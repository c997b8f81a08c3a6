#include "engine/analysis/flow/sameness.h"

namespace cglens::analysis::flow {
namespace {

std::uint64_t keyOf(ValueId before, ValueId after) { return std::uint64_t{before} << 32U | after; }

bool isResult(const Node &node) {
  return node.kind == Node::Kind::Result || node.kind == Node::Kind::Reloaded;
}

/// Whatever is there in its place will do.
bool isFree(const ValueGraph &graph, ValueId root) {
  return graph.isGarbage(root) || graph[root].kind == Node::Kind::Padding ||
         graph[root].kind == Node::Kind::Leftover;
}

/// What the result would be if its instruction were a move, as it is in the other graph.
std::optional<ValueId> asMove(const ValueGraph &graph, const Node &result,
                              const ValueGraph &other) {
  if (result.kind != Node::Kind::Result)
    return std::nullopt;
  const trace::Instruction &own = graph.instruction(result.at);
  std::uint32_t there = other.find(own.id);
  there = there != None ? there : other.find(own.clonedFrom);
  if (there == None || !other.items()[there].carries)
    return std::nullopt;
  const trace::Instruction &move = other.instruction(there);
  const trace::Transfer &transfer = other.transferOf(there);
  if (transfer.kind != trace::Transfer::Kind::Move || move.opcode != own.opcode ||
      transfer.to != result.operand ||
      (likenessOf(own, move, graph.locations()) != Likeness::Same &&
       !own.behaviour.is(trace::Behaviour::Predicated)))
    return std::nullopt;
  const Read *source = graph.findRead(result.at, transfer.from);
  return source == nullptr             ? std::nullopt
         : result.lane < source->lanes ? std::optional(graph.valuesOf(*source)[result.lane])
                                       : ValueGraph::Padding;
}

} // namespace

bool Sameness::haveSameRole(const Node &before, const Node &after) const {
  if (before.location == after.location && code_.before.locations().isUnit(before.location))
    return true;
  return (before.operand == after.operand && (before.lane == after.lane || rules_.anyLane)) ||
         code_.likeness(before.at, after.at) > Likeness::OtherConstants;
}

bool Sameness::isPlainlySame(ValueId before, ValueId after) const {
  const Node &one = code_.before[before];
  const Node &other = code_.after[after];
  if (one.location == other.location && code_.after.isReserved(other.location) &&
      (!rules_.followsReserved || code_.isReshaped()))
    return true;
  if (isResult(one) && isResult(other))
    return code_.before.instruction(one.at).id == code_.after.instruction(other.at).id &&
           haveSameRole(one, other);
  if (one.kind == Node::Kind::Given && other.kind == Node::Kind::Given &&
      one.location == other.location && (one.at == 0) == (other.at == 0))
    return true;
  return isFree(code_.before, before) || other.kind == Node::Kind::Padding;
}

std::optional<Mismatch> Sameness::compare(ValueId before, ValueId after) {
  const ValueId one = code_.before.root(before);
  const ValueId other = code_.after.root(after);
  if (isPlainlySame(one, other) || proven_.contains(keyOf(one, other)))
    return std::nullopt;
  if (const auto known = answers_.find(keyOf(before, after)); known != answers_.end())
    return known->second;
  const bool meets = code_.before[one].kind == Node::Kind::Meeting ||
                     code_.after[other].kind == Node::Kind::Meeting;
  std::optional<Mismatch> mismatch =
      code_.isReshaped() && meets ? Mismatch{before, after} : followPaths(before, after);
  if (mismatch && code_.isReshaped()) {
    mismatch = compareOrigins({&before, 1}, after);
    if (!mismatch && depth_ == 0)
      proven_.insert(keyOf(one, other));
  }
  if (depth_ == 0)
    answers_.emplace(keyOf(before, after), mismatch);
  return mismatch;
}

std::optional<Mismatch> Sameness::followPaths(ValueId before, ValueId after) {
  const std::size_t earlier = assumed_.size();
  std::vector<std::pair<std::uint32_t, ValueId>> replaced;
  for (std::vector<Mismatch> work{{before, after}}; !work.empty();) {
    const Mismatch pair = work.back();
    work.pop_back();
    const Mismatch roots{code_.before.root(pair.before), code_.after.root(pair.after)};
    const std::uint64_t key = keyOf(roots.before, roots.after);
    if (isPlainlySame(roots.before, roots.after) || !proven_.insert(key).second)
      continue;
    assumed_.push_back(key);
    const bool meets = code_.before[roots.before].kind == Node::Kind::Meeting ||
                       code_.after[roots.after].kind == Node::Kind::Meeting;
    const Match found = match(pair);
    if (found == Match::Same)
      continue;
    if (Mismatch inner = pair; lookThrough(inner))
      work.push_back(inner);
    else if (found == Match::Replaced)
      replaced.emplace_back(code_.after[roots.after].at, pair.before);
    else if (!meets || !expand(pair, work))
      return withdraw(earlier), pair;
  }
  if (depth_ == 0) {
    replacements_.insert(replaced.begin(), replaced.end());
    assumed_.clear();
  } else if (!replaced.empty()) {
    withdraw(earlier); // So that it is noted, if it is ever more than a trial.
  }
  return std::nullopt;
}

void Sameness::withdraw(std::size_t kept) {
  for (; assumed_.size() > kept; assumed_.pop_back())
    proven_.erase(assumed_.back());
}

bool Sameness::lookThrough(Mismatch &pair) const {
  const Node &one = code_.before[code_.before.root(pair.before)];
  const Node &other = code_.after[code_.after.root(pair.after)];
  if (other.kind == Node::Kind::Leftover)
    return pair.after = other.input, true;
  if (const std::optional<ValueId> source = asMove(code_.before, one, code_.after))
    return pair.before = *source, true;
  if (const std::optional<ValueId> source = asMove(code_.after, other, code_.before))
    return pair.after = *source, true;
  // A reload that is there on both sides is only looked through where it has just become a load.
  if (other.kind == Node::Kind::Reloaded && code_.formerOf(other.at) != None &&
      code_.before.items()[code_.formerOf(other.at)].carries)
    return pair.after = other.input, true;
  return false;
}

bool Sameness::expand(Mismatch pair, std::vector<Mismatch> &work) const {
  const ValueGraph &before = code_.before;
  const ValueGraph &after = code_.after;
  const ValueId one = before.root(pair.before);
  const ValueId other = after.root(pair.after);
  const std::uint32_t there = before[one].kind == Node::Kind::Meeting
                                  ? after.blocks().find(before.blocks()[before[one].at].id)
                                  : None;
  if (after[other].kind == Node::Kind::Meeting && there == after[other].at) {
    const std::vector<std::size_t> places = code_.predecessorsOf(there);
    for (std::size_t index = 0; index < places.size(); ++index)
      work.push_back({before.inputsOf(one)[places[index]], after.inputsOf(other)[index]});
    return !places.empty();
  }
  // The later of the two is taken apart, as the earlier is the same on all the edges into it.
  if (after[other].kind == Node::Kind::Meeting &&
      (before[one].kind != Node::Kind::Meeting ||
       (there != None && after.blocks().dominates(there, after[other].at))))
    for (const ValueId input : after.inputsOf(other))
      work.push_back({pair.before, input});
  else
    for (const ValueId input : before.inputsOf(one))
      work.push_back({input, pair.after});
  return true;
}

Sameness::Match Sameness::match(Mismatch pair) {
  const ValueId root = code_.before.root(pair.before);
  const Node &one = code_.before[root];
  const Node &other = code_.after[code_.after.root(pair.after)];
  if (!isResult(other))
    return Match::Different;
  if (isResult(one) && haveSameRole(one, other)) {
    const Correspondence::Model *model = code_.modelOf(other.at);
    if ((model != nullptr && model->item == one.at) || code_.isTwin(one.at, other.at))
      return Match::Same;
    constexpr unsigned Deepest = 6;
    const bool bothStay = code_.laterOf(one.at) != None && code_.formerOf(other.at) != None;
    if (depth_ < Deepest &&
        (isPure(code_.before.instruction(one.at)) || isPure(code_.after.instruction(other.at)) ||
         (code_.isReshaped() && !bothStay)) &&
        code_.likeness(one.at, other.at) == Likeness::Same) {
      const std::size_t earlier = assumed_.size();
      ++depth_;
      const bool same = !compareReads(one.at, other.at);
      --depth_;
      if (same)
        return Match::Same;
      withdraw(earlier);
    }
  }
  return isReplacement(pair.before, other.at) ? Match::Replaced : Match::Different;
}

bool Sameness::isAlike(Mismatch pair) {
  if (!isResult(code_.before[pair.before]) || !isResult(code_.after[pair.after]))
    return false;
  const std::uint64_t key = keyOf(pair.before, pair.after);
  const std::size_t earlier = assumed_.size();
  if (!proven_.insert(key).second)
    return true;
  assumed_.push_back(key);
  if (match(pair) == Match::Same)
    return true;
  withdraw(earlier);
  return false;
}

// The item is new, or has become another instruction, and so has something that brought the value.
bool Sameness::isReplacement(ValueId before, std::uint32_t item) const {
  const std::uint32_t former = code_.formerOf(item);
  if (former != None && code_.likeness(former, item) <= Likeness::OtherConstants &&
      !code_.before.items()[former].carries)
    return false;
  // SystemZ folds a reload and a spill into one move from slot to slot.
  const auto &operands = code_.after.instruction(item).operands;
  return (former == None && std::ranges::count(operands, trace::OperandKind::FrameIndex,
                                               &trace::Operand::kind) > 1) ||
         code_.goneFrom(before, item) != None;
}

bool Sameness::isAmong(ValueId origin, const std::vector<ValueId> &were) {
  const Node &node = code_.after[origin];
  const std::uint32_t former = isResult(node) ? code_.formerOf(node.at) : None;
  if (former != None)
    for (auto one = std::ranges::lower_bound(were, code_.before.items()[former].firstWrite);
         one != were.end() && *one < code_.before.items()[former].writesEnd; ++one)
      if (isPlainlySame(*one, origin))
        return true;
  if (node.kind == Node::Kind::Leftover || std::ranges::any_of(were, [&](ValueId one) {
        return isPlainlySame(one, origin) || proven_.contains(keyOf(one, origin));
      }))
    return true;
  return std::ranges::any_of(were, [&](ValueId one) { return isAlike({one, origin}); }) ||
         std::ranges::any_of(were, [&](ValueId one) { return !followPaths(one, origin); });
}

std::optional<Mismatch> Sameness::compareOrigins(std::span<const ValueId> before, ValueId after) {
  std::optional<Mismatch> mismatch;
  for (auto &[earlier, later] : origins_) {
    const std::vector<ValueId> were = earlier.of(before);
    if (std::ranges::any_of(were, [&](ValueId one) { return isFree(code_.before, one); }))
      return std::nullopt;
    const std::vector<ValueId> &are = later.of(after);
    const auto stranger =
        std::ranges::find_if_not(are, [&](ValueId origin) { return isAmong(origin, were); });
    if (stranger == are.end())
      return std::nullopt;
    if (!mismatch)
      mismatch = {before.empty() ? ValueGraph::Undefined : before.front(),
                  are.size() == 1 ? after : *stranger};
  }
  return mismatch;
}

} // namespace cglens::analysis::flow
