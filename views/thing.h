// Anything that can be selected.
#pragma once

#include "engine/trace/ids.h"

#include <QString>

#include <set>
#include <string_view>
#include <variant>

namespace cglens::views {

struct UnitId {
  trace::RegionId region;
  trace::UnitNumber number = 0;
  auto operator<=>(const UnitId &) const = default;
};

using Thing =
    std::variant<trace::BlockId, trace::InstructionId, trace::NodeId, UnitId, trace::VariableId>;

/// The selected thing, and the forms that it takes in other views.
using Highlight = std::set<Thing>;

inline QString qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace cglens::views
