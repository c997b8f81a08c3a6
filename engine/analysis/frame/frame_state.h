// A function's stack frame as it stands after some step, with a name for what each slot holds.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

/// What an object was before it was merged into a slot.
struct Tenant {
  std::int32_t number = 0;
  std::int64_t size = 0;
  std::vector<std::string> names;
};

struct SlotState {
  enum class Role : std::uint8_t {
    Variable,
    Temporary, ///< No variable or alloca is known for it.
    Spill,
    SavedRegister,
    ReturnAddress,
    Argument,
    Fixed,
    VariableSized,
    Protector,
    Last = Protector
  };
  trace::FrameObject object;
  Role role = Role::Temporary;
  std::vector<std::string> names; ///< Of its variables, or for want of those its allocas.
  std::vector<std::pair<replay::StepIndex, trace::VirtualRegister>> spills;
  std::vector<Tenant> tenants; ///< Empty unless it is shared.
};

/// Bytes of the frame that are no object. They are worked out from the objects and the target.
struct FrameArea {
  enum class Kind : std::uint8_t {
    ReturnAddress,
    Padding,
    Outgoing,
    Reserved, ///< A gap that is too large for alignment to explain.
    Last = Reserved
  };
  Kind kind = Kind::Padding;
  std::int64_t offset = 0;
  std::int64_t size = 0;
};

struct FrameState {
  trace::FrameFacts facts;
  /// From the highest address down, as in LLVM's remark. Those without an offset come last.
  std::vector<SlotState> slots;
  std::vector<FrameArea> areas;
  std::vector<const trace::Passing *> passings;
  /// Where the prologue leaves the stack pointer, short of any realignment. Absent if that depends
  /// on the vector length, or the stack grows upwards.
  std::optional<std::int64_t> bottom;

  const SlotState *find(std::int32_t number) const;
};

/// False for a trace that is older than frames, and for a function that stays IR.
bool hasFrame(const replay::Timeline &timeline);
/// `state` is one of the timeline's.
FrameState frameOf(const replay::Timeline &timeline, const replay::State &state);

/// "%stack.3", or "fixed object -1".
std::string nameOfSlot(std::int32_t number);
/// "spill slot", "saved register", "padding".
std::string_view nameOf(SlotState::Role role);
std::string_view nameOf(FrameArea::Kind kind);
/// "SP-312", or "SP-16-32×vscale".
std::string spellOffset(std::int64_t offset, std::int64_t scalable = 0);

} // namespace cglens::analysis
