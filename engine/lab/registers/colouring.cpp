#include "engine/lab/registers/colouring.h"

namespace cglens::lab {

bool shareAColour(const Choice &one, const Choice &other) {
  return std::ranges::find_first_of(one.colours, other.colours) != one.colours.end();
}

Colouring::Colouring(const InterferenceGraph &graph, Rules rules)
    : graph_(&graph), rules_(rules), homes_(graph.ranges.size()) {}

std::size_t Colouring::openCount() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      homes_, [](const Home &home) { return !home.spilled && home.choice == nullptr; }));
}

SpillScore Colouring::score() const {
  SpillScore score;
  for (std::size_t index = 0; index < homes_.size(); ++index)
    if (const Range &range = graph_->ranges[index]; isSpilled(index)) {
      ++score.spilled;
      score.stores += range.defs;
      score.reloads += range.uses;
      score.cost += range.cost;
    }
  return score;
}

std::vector<const Choice *> Colouring::usableBy(std::size_t range) const {
  std::vector<const Choice *> usable;
  for (const Choice &choice : graph_->ranges[range].choices)
    if (choice.colours.back() < rules_.registers &&
        (!rules_.heedsFixed || choice.obstacle == trace::Hindrance::None))
      usable.push_back(&choice);
  return usable;
}

std::vector<std::size_t> Colouring::holdersOf(std::size_t range, const Choice &choice) const {
  std::vector<std::size_t> holders;
  for (const std::size_t other : graph_->ranges[range].neighbours)
    if (const Choice *theirs = choiceOf(other); theirs != nullptr && shareAColour(choice, *theirs))
      holders.push_back(other);
  return holders;
}

const Choice *Colouring::choiceFrom(std::size_t range, Colour colour) const {
  for (const Choice &choice : graph_->ranges[range].choices)
    if (choice.colours.front() == colour && choice.colours.back() < rules_.registers)
      return &choice;
  return nullptr;
}

std::optional<Clash> Colouring::clashOf(std::size_t range, Colour colour) const {
  const Choice *choice = choiceFrom(range, colour);
  if (choice == nullptr)
    return Clash{Clash::Kind::NotInClass};
  if (rules_.heedsFixed && choice->obstacle != trace::Hindrance::None)
    return Clash{Clash::Kind::Obstacle, choice};
  if (std::vector<std::size_t> holders = holdersOf(range, *choice); !holders.empty())
    return Clash{Clash::Kind::Neighbour, choice, std::move(holders)};
  return std::nullopt;
}

std::optional<Clash> Colouring::assign(std::size_t range, Colour colour) {
  std::optional<Clash> clash = clashOf(range, colour);
  if (!clash)
    homes_[range] = {choiceFrom(range, colour)};
  return clash;
}

} // namespace cglens::lab
