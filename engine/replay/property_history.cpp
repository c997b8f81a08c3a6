#include "engine/replay/property_history.h"

namespace cglens::replay {

PropertyHistory::PropertyHistory(const Timeline &timeline) {
  std::map<decltype(trace::Property().key()), const trace::Property *> latest;
  for (const trace::Step &step : timeline.function().steps)
    for (const trace::Property &row : step.properties) {
      if (const trace::Property *former = std::exchange(latest[row.key()], &row);
          former != nullptr && !former->value.empty())
        formers_.emplace(&row, former);
      // The rows of the virtual registers go with this one, and their numbers may be used again.
      if (row.name == "hasVirtualRegisters" && row.value.empty())
        std::erase_if(latest, [](const auto &one) {
          return one.second->table == trace::Property::Table::Register ||
                 one.second->table == trace::Property::Table::Hint;
        });
    }
}

const trace::Property *PropertyHistory::formerOf(const trace::Property &row) const {
  const auto found = formers_.find(&row);
  return found != formers_.end() ? found->second : nullptr;
}

} // namespace cglens::replay
