#include "engine/analysis/registers/overlaps.h"

namespace cglens::analysis {
namespace {

constexpr std::int64_t SlotsEach = 4;

} // namespace

Overlaps::Overlaps(const replay::State &state) : state_(state), places_(state.instructions.size()) {
  for (const trace::BlockId block : state.layout(trace::Level::Machine)) {
    const Position start = std::ssize(code_) * SlotsEach;
    code_.emplace_back();
    for (const trace::InstructionId id : state[block].code) {
      places_[id.index()] = static_cast<std::uint32_t>(code_.size());
      code_.push_back(id);
    }
    blocks_[block] = {start, std::ssize(code_) * SlotsEach};
  }
}

std::vector<Overlaps::Stretch> Overlaps::stretchesOf(trace::VirtualRegister reg) const {
  const auto placeOf = [&](trace::Point point) -> std::optional<Position> {
    if (!trace::isOfBlock(point)) {
      const std::size_t index = trace::instructionOf(point).index();
      return index < places_.size() && places_[index] != 0
                 ? std::optional(places_[index] * SlotsEach +
                                 static_cast<Position>(trace::slotOf(point)))
                 : std::nullopt;
    }
    const auto found = blocks_.find(trace::blockOf(point));
    if (found == blocks_.end())
      return std::nullopt;
    return trace::slotOf(point) == trace::Slot::BlockStart ? found->second.first
                                                           : found->second.second;
  };
  std::vector<Stretch> all;
  if (const auto life = state_.liveness.lives.find(reg); life != state_.liveness.lives.end())
    for (const trace::Segment &segment : life->second->segments)
      if (const auto begin = placeOf(segment.begin), end = placeOf(segment.end); begin && end)
        all.emplace_back(*begin, *end);
  return all;
}

Overlaps::Position Overlaps::positionOf(trace::InstructionId id) const {
  return places_.at(id.index()) * SlotsEach + static_cast<Position>(trace::Slot::Register);
}

Overlaps::Stretch Overlaps::stretchOf(const Span &span) const {
  const auto [start, end] = blocks_.at(span.block);
  return {span.from ? positionOf(span.from) : start,
          span.to ? positionOf(span.to) + (span.isDeadDef() ? 1 : 0) : end};
}

std::optional<Overlaps::Position> Overlaps::firstShared(trace::VirtualRegister one,
                                                        trace::VirtualRegister other) const {
  const std::vector<Stretch> these = stretchesOf(one);
  const std::vector<Stretch> those = stretchesOf(other);
  for (auto a = these.begin(), b = those.begin(); a != these.end() && b != those.end();
       ++(a->second < b->second ? a : b))
    if (const Position start = std::max(a->first, b->first); start < std::min(a->second, b->second))
      return start;
  return std::nullopt;
}

bool Overlaps::meet(trace::VirtualRegister one, trace::VirtualRegister other) const {
  return firstShared(one, other).has_value();
}

trace::InstructionId Overlaps::first(trace::VirtualRegister one,
                                     trace::VirtualRegister other) const {
  const std::optional<Position> start = firstShared(one, other);
  const auto found = std::find_if(
      start ? code_.begin() + *start / SlotsEach : code_.end(), code_.end(),
      [&](trace::InstructionId id) { return id && !state_[id].is(trace::Instruction::Debug); });
  return found != code_.end() ? *found : trace::InstructionId();
}

std::vector<trace::BlockId> Overlaps::blocksOf(trace::VirtualRegister reg) const {
  const std::vector<Stretch> own = stretchesOf(reg);
  std::vector<trace::BlockId> all;
  auto next = own.begin();
  for (const trace::BlockId block : state_.layout(trace::Level::Machine)) {
    const auto [start, end] = blocks_.at(block);
    while (next != own.end() && next->second <= start)
      ++next;
    if (next != own.end() && next->first < end)
      all.push_back(block);
  }
  return all;
}

bool Overlaps::isLiveOut(trace::VirtualRegister reg, trace::BlockId block) const {
  const Position end = blocks_.at(block).second;
  return std::ranges::any_of(stretchesOf(reg),
                             [&](Stretch one) { return one.first < end && end <= one.second; });
}

} // namespace cglens::analysis
