// Lasting identities. LLVM reuses pointers and renumbers blocks; an id is never used twice.
//
// Ids count from zero in the order in which things appear, so two recordings of one input agree
// on them. Functions, passes and subtargets count within the trace, the rest within a function.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <fmt/format.h>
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

/// One of LLVM's own numbers. It can be read as an index, but no other kind of number turns into it
/// or compares with it.
template <class Tag> class Number {
public:
  constexpr Number() = default;
  constexpr explicit Number(std::size_t value) : value_(static_cast<std::uint32_t>(value)) {}
  template <class Other> explicit Number(Number<Other>) = delete;

  constexpr operator std::uint32_t() const { return value_; }
  constexpr Number &operator++() { return ++value_, *this; }
  template <class Other>
    requires(!std::is_same_v<Other, Tag>)
  bool operator==(Number<Other>) const = delete;

private:
  std::uint32_t value_ = 0;
};

/// The place of an earlier step among its function's.
using StepNumber = Number<struct StepTag>;
/// SU(n). It lasts as long as the unit's region.
using UnitNumber = Number<struct UnitTag>;
/// %n. It lasts as long as the function.
using VirtualRegister = Number<struct VirtualRegisterTag>;
/// Indexes the subtarget's registers; 0 is none.
using PhysicalRegister = Number<struct PhysicalRegisterTag>;

} // namespace cglens::trace

// NOLINTNEXTLINE(bugprone-std-namespace-modification): the standard invites this one.
template <class Tag> struct std::hash<cglens::trace::Id<Tag>> {
  std::size_t operator()(cglens::trace::Id<Tag> id) const noexcept { return id.index(); }
};

// NOLINTNEXTLINE(bugprone-std-namespace-modification): and this.
template <class Tag> struct std::hash<cglens::trace::Number<Tag>> : std::hash<std::uint32_t> {};

template <class Tag>
struct fmt::formatter<cglens::trace::Number<Tag>> : fmt::formatter<std::uint32_t> {};
