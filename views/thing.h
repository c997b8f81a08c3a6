// Anything that can be selected.
#pragma once

#include "engine/analysis/live_range.h"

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

/// Stands in a highlight for a block in which the selected register is live.
struct LiveBlock {
  trace::BlockId block;
  auto operator<=>(const LiveBlock &) const = default;
};

using Thing = std::variant<trace::BlockId, trace::InstructionId, trace::NodeId, UnitId,
                           trace::VariableId, analysis::Value, LiveBlock>;

/// The selected thing, and the forms that it takes in other views.
using Highlight = std::set<Thing>;

inline QString qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace cglens::views
