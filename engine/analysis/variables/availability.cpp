#include "engine/analysis/variables/availability.h"

#include <utility>

namespace cglens::analysis {

using Kind = Status::Kind;

Availability::Availability(const LinearCode &code, const ValueBinder &binder)
    : code_(code), binder_(binder), values_(code.outline().pieces.size()), fixed_(values_.size()),
      events_(values_.size()),
      allLaidOut_(code.state().presentBlocks().size() == code.blocks().size()),
      starts_(code.blocks().size()) {
  const auto forEachPiece = [&](const trace::DebugValue &value, auto use) {
    for (const Piece &piece : code.outline().piecesOf(value.variable))
      if (overlap(piece.fragment, value.fragment))
        use(code.outline().indexOf(piece));
  };
  const replay::State &state = code.state();
  for (const Position at : code.values())
    forEachPiece(debugValueAt(code, at), [&](std::size_t piece) {
      values_[piece].push_back(at);
      if (state.level == trace::Level::Ir && debugValueAt(code, at).indirect &&
          !isUndefined(code[at]))
        fixed_[piece] = true;
    });
  if (state.level == trace::Level::Machine)
    for (const trace::FrameVariable &one : state.history != nullptr
                                               ? state.history->frameVariables
                                               : code.timeline().function().frameVariables)
      forEachPiece(one.value, [&](std::size_t piece) { fixed_[piece] = true; });
}

Availability::Availability(const LinearCode &code, const ValueBinder &binder,
                           const std::vector<History> &histories)
    : Availability(code, binder) {
  histories_ = &histories;
}

std::vector<Availability::Event> Availability::intendedEvents(std::size_t piece) const {
  std::vector<Event> events;
  for (const Position value : values_[piece])
    events.push_back(
        {3 * value + 1,
         {binder_.bind(value).fault == Fault::None ? Kind::Covered : Kind::Faulty, value}});
  return events;
}

std::vector<Availability::Event> Availability::locatedEvents(std::size_t piece) const {
  const Piece &bits = code_.outline().pieces[piece];
  const History &history = (*histories_)[bits.variable.index()];
  const auto isAbout = [&](const Entry &entry) {
    return !entry.isClobber() && overlap(bits.fragment, debugValueAt(code_, entry.value).fragment);
  };
  std::vector<Event> all;
  for (const Entry &entry : history) {
    if (!isAbout(entry))
      continue;
    all.push_back({3 * entry.at + (entry.at == entry.value ? 1 : 2),
                   {entry.hasLocation() ? Kind::Covered : Kind::Faulty, entry.value}});
    if (!entry.end || !entry.hasLocation() || entry.reason == EndReason::BlockEnd)
      continue;
    if (const Entry &end = history[*entry.end]; end.isClobber())
      all.push_back({3 * end.at + 2, {Kind::Clobbered, entry.value, end.at, entry.clobbered}});
    else if (!isAbout(end))
      all.push_back({3 * end.at + 1, {Kind::Faulty, end.value}});
  }
  // An undefined value may have been coalesced. A reference that livedebugvalues could place is
  // followed by a value that says where.
  for (const Position value : values_[piece])
    if (isUndefined(code_[value]) || (code_.isPropagated() && isReference(code_[value])))
      all.push_back({3 * value + 1, {Kind::Faulty, value}});
  std::ranges::sort(all, {}, &Event::key);

  // An undefined value that merely confirms a gap is not its cause.
  std::vector<Event> events;
  for (const Event &event : all) {
    const Position at = event.key / 3;
    if (events.empty() || event.status.kind != Kind::Faulty || isReference(code_[at]) ||
        (events.back().status.kind != Kind::Clobbered &&
         (events.back().status.kind != Kind::Faulty ||
          !isReference(code_[events.back().status.value]))) ||
        code_.rank(events.back().key / 3) != code_.rank(at) ||
        code_.blockAt(events.back().key / 3) != code_.blockAt(at))
      events.push_back(event);
  }
  return events;
}

const std::vector<Availability::Event> &Availability::eventsOf(std::size_t piece) const {
  std::optional<std::vector<Event>> &events = events_[piece];
  if (!events)
    events = histories_ != nullptr ? locatedEvents(piece) : intendedEvents(piece);
  return *events;
}

const Availability::Event *Availability::latest(std::size_t piece, Spot spot) const {
  const std::vector<Event> &events = eventsOf(piece);
  const auto next = std::ranges::upper_bound(events, spot.key, {}, &Event::key);
  return next != events.begin() && next[-1].key >= Spot::startOf(code_, spot.block).key ? &next[-1]
                                                                                        : nullptr;
}

// After livedebugvalues this finds why a range was not carried: into a loop, say, that reuses its
// register.
Status Availability::carry(Status status, Stretch stretch) const {
  if (status.kind != Kind::Covered || histories_ == nullptr || code_.state().facts.ssa ||
      debugValueAt(code_, status.value).entryValue)
    return status;
  for (const trace::Operand &place : binder_.placesOf(status.value, status.value))
    if (const auto reg = registerOf(place))
      if (const Position at = code_.firstClobber(stretch, *reg); at < status.clobber)
        status = {Kind::Clobbered, status.value, at, *reg};
  return status;
}

Status Availability::meet(const Status &one, const Status &other, std::uint32_t block) const {
  if (one.kind == Kind::Covered && other.kind == Kind::Covered && one.value != other.value &&
      !sayTheSame(code_[one.value], code_[other.value]))
    return {Kind::Differs, one.value, code_.blocks()[block].begin};
  return other.kind > one.kind ? other : one;
}

// The block that dominates all the piece's events. Some path reaches every block outside its reign
// without meeting one, so those need no look.
std::uint32_t Availability::rootOf(std::size_t piece) const {
  trace::BlockId root;
  if (allLaidOut_)
    for (const Event &event : eventsOf(piece))
      root = binder_.flow().commonDominator(root, code_.blocks()[code_.blockAt(event.key / 3)].id);
  return code_.find(root).value_or(0);
}

// A block that is left Unreached has no value either.
const std::vector<Status> &Availability::atStarts(std::size_t piece) const {
  if (std::exchange(solved_, piece) == piece)
    return starts_;
  for (const std::uint32_t block : visits_)
    starts_[block] = {};
  const std::uint32_t root = rootOf(piece);
  starts_[root].kind = Kind::Unassigned;
  visits_ = {root};
  // A start only ever gets worse, so each block is taken a few times at most.
  for (std::size_t visit = 0; visit < visits_.size(); ++visit) {
    const std::uint32_t index = visits_[visit];
    const LinearCode::Block &block = code_.blocks()[index];
    const Event *last = latest(piece, Spot::endOf(code_, index));
    const Status end =
        last != nullptr ? last->status : carry(starts_[index], {block.begin, block.end});
    for (const std::uint32_t next : block.successors) {
      if (starts_[next].kind == Kind::Unassigned || (root != 0 && !binder_.dominates(root, next)))
        continue;
      if (const Status met = meet(starts_[next], end, next);
          std::exchange(starts_[next], met) != met)
        visits_.push_back(next);
    }
  }
  return starts_;
}

Status Availability::at(std::size_t piece, Spot spot) const {
  Status status = reaching(piece, spot);
  // A reference waits for a definition that comes after it.
  if (histories_ == nullptr && status.kind == Kind::Faulty && isReference(code_[status.value]))
    if (const Binding binding = binder_.bind(status.value);
        binding.fault == Fault::AboveDefinition && binding.definition != Nowhere &&
        (spot.block == code_.blockAt(binding.definition)
             ? spot.key > 3 * binding.definition + 1
             : binder_.dominates(code_.blockAt(binding.definition), spot.block)))
      status.kind = Kind::Covered;
  return status;
}

Status Availability::reaching(std::size_t piece, Spot spot) const {
  if (fixed_[piece])
    return {Kind::Covered};
  if (const Event *event = latest(piece, spot))
    return event->status;
  if (values_[piece].empty())
    return {Kind::Unassigned};
  const Position begin = code_.blocks()[spot.block].begin;
  Status status = atStarts(piece)[spot.block];
  if (status.kind == Kind::Unreached)
    return {Kind::Unassigned};
  if (status.kind == Kind::Covered && histories_ != nullptr && code_.isPropagated())
    return {Kind::Differs, status.value, begin};
  return carry(status, {begin, spot.key / 3});
}

Position Availability::endOfCarried(std::size_t piece, std::uint32_t block) const {
  const LinearCode::Block &within = code_.blocks()[block];
  const auto value = std::ranges::lower_bound(values_[piece], within.begin);
  const Position next = value != values_[piece].end() && *value < within.end ? *value : Nowhere;
  return std::min(
      next, carry(atStarts(piece)[block], {within.begin, std::min(next, within.end)}).clobber);
}

} // namespace cglens::analysis
