// The versions of each of a function's properties. Few views need them, so no State holds them.
#pragma once

#include "engine/replay/timeline.h"
#include <unordered_map>

namespace cglens::replay {

class PropertyHistory {
public:
  explicit PropertyHistory(const Timeline &timeline);

  /// The version that `row`, of this timeline, took the place of. Null if the row is new.
  const trace::Property *formerOf(const trace::Property &row) const;

private:
  std::unordered_map<const trace::Property *, const trace::Property *> formers_;
};

} // namespace cglens::replay
