// Lasting identities. LLVM reuses pointers and renumbers blocks; an id is never used twice.
//
// Ids count from zero in the order in which things appear, so two recordings of one input agree
// on them. Functions, passes and subtargets count within the trace, the rest within a function.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace cglens::trace {

template <class Tag> class Id {
public:
  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : successor_(static_cast<std::uint32_t>(index + 1)) {}

  constexpr std::uint32_t index() const { return successor_ - 1; }
  constexpr explicit operator bool() const { return successor_ != 0; }
  constexpr auto operator<=>(const Id &) const = default;

private:
  std::uint32_t successor_ = 0; // Zero names nothing.
};

using FunctionId = Id<struct FunctionTag>;
using PassId = Id<struct PassTag>;
using SubtargetId = Id<struct SubtargetTag>;

using BlockId = Id<struct BlockTag>;
using InstructionId = Id<struct InstructionTag>;
using NodeId = Id<struct NodeTag>;
using RegionId = Id<struct RegionTag>;
using ScopeId = Id<struct ScopeTag>;
using VariableId = Id<struct VariableTag>;

/// LLVM's own number for a unit, SU(n). It lasts as long as the unit's region.
using UnitNumber = std::uint32_t;

} // namespace cglens::trace

// NOLINTNEXTLINE(bugprone-std-namespace-modification): the standard invites this one.
template <class Tag> struct std::hash<cglens::trace::Id<Tag>> {
  std::size_t operator()(cglens::trace::Id<Tag> id) const noexcept { return id.index(); }
};
