#include "engine/lab/scheduling/problem.h"

#include <algorithm>

namespace cglens::lab {

Problem::Problem(std::vector<trace::Unit> units, std::vector<Value> values, std::vector<Hold> holds,
                 std::vector<std::uint32_t> sourceRanks)
    : units_(std::move(units)), values_(std::move(values)), holds_(std::move(holds)),
      sourceRanks_(std::move(sourceRanks)), places_(units_.size()) {
  for (const trace::Unit &unit : units_)
    for (const trace::Dependence &edge : unit.preds)
      places_[edge.unit].succs.emplace_back(unit.number, edge.latency);
  for (std::size_t index = 0; index < values_.size(); ++index) {
    places_[values_[index].def].defines.push_back(index);
    for (const UnitNumber user : values_[index].users)
      places_[user].uses.push_back(index);
  }
  for (std::size_t index = 0; index < holds_.size(); ++index) {
    for (const UnitNumber user : holds_[index].users)
      places_[user].closes.push_back(index);
    for (const UnitNumber rival : holds_[index].rivals)
      places_[rival].threatens.push_back(index);
  }
  measurePaths();
}

void Problem::measurePaths() {
  std::vector<std::size_t> unmet;
  std::vector<UnitNumber> downwards;
  for (const trace::Unit &unit : units_)
    if (unmet.emplace_back(unit.preds.size()) == 0)
      downwards.push_back(unit.number);
  for (std::size_t next = 0; next < downwards.size(); ++next)
    for (const Place &place = places_[downwards[next]]; const auto &[succ, latency] : place.succs) {
      places_[succ].depth = std::max(places_[succ].depth, place.depth + latency);
      if (--unmet[succ] == 0)
        downwards.push_back(succ);
    }
  for (auto unit = downwards.rbegin(); unit != downwards.rend(); ++unit) {
    Place &place = places_[*unit];
    place.height = tail(*unit);
    for (const auto &[succ, latency] : place.succs)
      place.height = std::max(place.height, places_[succ].height + std::max(latency, slot(*unit)));
  }
}

} // namespace cglens::lab
