// Anything that can be selected.
#pragma once

#include "engine/analysis/registers/live_range.h"

#include <QString>

#include <set>
#include <string_view>
#include <variant>

namespace cglens::views {

struct UnitId {
  trace::RegionId region;
  trace::UnitNumber number;
  auto operator<=>(const UnitId &) const = default;
};

/// Stands in a highlight for a block in which the selected register is live.
struct LiveBlock {
  trace::BlockId block;
  auto operator<=>(const LiveBlock &) const = default;
};

using Vertex = std::variant<trace::BlockId, trace::NodeId, UnitId>;

/// All the edges from one block, node or unit to another.
struct EdgeId {
  Vertex from;
  Vertex to;
  auto operator<=>(const EdgeId &) const = default;
};

/// One range of a variable, by the debug value that opens it.
struct RangeId {
  trace::VariableId variable;
  trace::InstructionId opener;
  auto operator<=>(const RangeId &) const = default;
};

/// A natural loop, by its header.
struct LoopId {
  trace::BlockId header;
  auto operator<=>(const LoopId &) const = default;
};

/// A line of the file that the Source view shows, from 1.
struct SourceLine {
  std::uint32_t number = 0;
  auto operator<=>(const SourceLine &) const = default;
};

/// One of LLVM's frame objects, by its number at the step.
struct FrameSlot {
  std::int32_t number = 0;
  auto operator<=>(const FrameSlot &) const = default;
};

/// A register that an instruction of machine code names.
struct OperandId {
  trace::InstructionId instruction;
  std::uint32_t index = 0;
  auto operator<=>(const OperandId &) const = default;
};

/// Stands in a highlight for an instruction's part in the way of a value.
struct OnTheWay {
  /// Of several, the first is shown. The last two are of the way before a pass changed it.
  enum class Role : std::uint8_t { Origin, Brings, Reads, TakesOn, FormerOrigin, Brought };
  trace::InstructionId instruction;
  Role role = Role::Origin;
  auto operator<=>(const OnTheWay &) const = default;
};

using Thing = std::variant<trace::BlockId, trace::InstructionId, trace::NodeId, UnitId,
                           trace::VariableId, analysis::Value, LiveBlock, EdgeId, RangeId, LoopId,
                           SourceLine, FrameSlot, OperandId, OnTheWay>;

inline Thing thingOf(const Vertex &vertex) {
  return std::visit([](auto id) { return Thing(id); }, vertex);
}

/// Absent unless both are blocks, nodes or units.
std::optional<Thing> edgeBetween(const Thing &from, const Thing &to);

/// The selected thing, and the forms that it takes in other views.
using Highlight = std::set<Thing>;

inline QString qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace cglens::views
