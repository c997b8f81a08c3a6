#include "engine/analysis/variables/former_spots.h"

#include "engine/replay/ledger.h"

namespace cglens::analysis {

static std::array<std::uint32_t, 4> keyOf(std::uint32_t block, const trace::Location &location) {
  return {block, location.line, location.column, location.scope.index()};
}

FormerSpots::FormerSpots(const LinearCode &before, const LinearCode &after)
    : before_(before), after_(after), spots_(after.size()), ends_(after.blocks().size()) {
  for (Position at = 0; at < before.size(); ++at)
    if (const trace::Instruction &one = before[at];
        one.location.line != 0 && !one.debugValue && !after.state().has(one.id))
      if (const auto [entry, isNew] = erased_.emplace(keyOf(before.blockAt(at), one.location), at);
          !isNew)
        entry->second = Nowhere;
  for (std::uint32_t block = 0; block < after.blocks().size(); ++block)
    fill(block);
}

std::optional<std::uint32_t> FormerSpots::formerBlock(std::uint32_t block) const {
  const trace::Block &header = *after_.state()[after_.blocks()[block].id].header;
  return before_.find(header.level == before_.state().level ? header.id : header.irBlock);
}

Position FormerSpots::ancestorOf(Position at) const {
  const trace::Instruction &instruction = after_[at];
  for (const trace::InstructionId id : {instruction.id, instruction.clonedFrom})
    if (const Position former = before_.positionOf(id); former != Nowhere)
      return former;
  const auto block = formerBlock(after_.blockAt(at));
  if (instruction.debugValue || !block)
    return Nowhere;
  if (before_.state().level == after_.state().level) {
    const auto replaced = erased_.find(keyOf(*block, instruction.location));
    return replaced != erased_.end() ? replaced->second : Nowhere;
  }
  if (instruction.emittedFrom)
    return before_.positionOf(after_.timeline().derived<replay::Ledger>().irOrigin(instruction));
  // FastISel and GlobalISel leave only the source location to go by.
  for (Position former = before_.blocks()[*block].begin; former < before_.blocks()[*block].end;
       ++former)
    if (instruction.location.scope && before_.emitsCode(former) &&
        before_[former].location == instruction.location)
      return former;
  return Nowhere;
}

void FormerSpots::fill(std::uint32_t block) {
  const LinearCode::Block &code = after_.blocks()[block];
  std::vector<Position> ancestors(code.end - code.begin);
  for (Position at = code.begin; at < code.end; ++at)
    ancestors[at - code.begin] = ancestorOf(at);

  Spot start = Spot::startOf(before_, 0);
  const auto former = formerBlock(block);
  if (former)
    start = Spot::startOf(before_, *former);
  else if (const auto first =
               std::ranges::find_if(ancestors, [](Position one) { return one != Nowhere; });
           first != ancestors.end())
    start = Spot::at(before_, *first);
  else
    for (std::uint32_t other = 0; other < block; ++other)
      if (const auto &ends = ends_[other];
          ends && std::ranges::count(after_.blocks()[other].successors, block) > 0)
        start = ends->second;

  Spot previous = start;
  for (Position at = code.begin; at < code.end; ++at) {
    if (const Position ancestor = ancestors[at - code.begin]; ancestor != Nowhere)
      previous = Spot::at(before_, ancestor);
    spots_[at] = previous;
  }
  const Spot end = former ? Spot::endOf(before_, *former) : previous;
  ends_[block] = {start, end};

  // What follows says more than what comes before, unless a debug value lies between.
  Spot next = end;
  bool clear = true;
  for (Position at = code.end; at > code.begin; --at) {
    const bool isValue = static_cast<bool>(after_[at - 1].debugValue);
    if (ancestors[at - 1 - code.begin] == Nowhere && (isValue || clear))
      spots_[at - 1] = next;
    else if (ancestors[at - 1 - code.begin] != Nowhere && !isValue)
      std::tie(next, clear) = std::pair(spots_[at - 1], true);
    clear = clear && !isValue;
  }
}

Spot FormerSpots::operator()(Spot spot) const {
  if (spot.position() != Nowhere)
    return spots_[spot.position()];
  const auto [start, end] = ends_[spot.block].value_or(std::pair(Spot(), Spot()));
  return spot.key == Spot::startOf(after_, spot.block).key ? start : end;
}

} // namespace cglens::analysis
