// The steps that build a stack frame.
#pragma once

#include "engine/trace/ids.h"
#include "engine/trace/kind.h"

#include <vector>

namespace cglens::trace::event {

/// The objects `from`, by the numbers that they had, are all `into` from now on.
struct SlotSharing {
  std::int32_t into = 0;
  std::vector<std::int32_t> from;
  CGLENS_FIELDS(SlotSharing, into, from);
};

/// A colouring pass gives objects that are never live together one slot. It may also renumber an
/// object that shares with none.
struct FrameMerge {
  CGLENS_KIND(Frame, "frame.merge");
  std::vector<SlotSharing> slots;
  CGLENS_FIELDS(FrameMerge, slots);
};

struct FrameSave {
  CGLENS_KIND(Frame, "frame.save");
  std::vector<PhysicalRegister> registers;
  CGLENS_FIELDS(FrameSave, registers);
};

/// Each object gets its offset.
struct FrameLayout {
  CGLENS_KIND(Frame, "frame.layout");
  std::uint64_t size = 0; ///< The prologue may yet round it up, or leave a red zone out of it.
  CGLENS_FIELDS(FrameLayout, size);
};

struct FramePrologue {
  CGLENS_KIND(Frame, "frame.prologue");
  BlockId block;
  CGLENS_DESCRIBED(FramePrologue, field("block", block, role::Site | role::Subject));
};

struct FrameEpilogue {
  CGLENS_KIND(Frame, "frame.epilogue");
  BlockId block;
  CGLENS_DESCRIBED(FrameEpilogue, field("block", block, role::Site | role::Subject));
};

/// Frame indices become a register and an offset, and the markers round calls go.
struct FrameReplace {
  CGLENS_KIND(Frame, "frame.replace");
  CGLENS_FIELDS(FrameReplace);
};

using OfFrame =
    std::variant<FrameMerge, FrameSave, FrameLayout, FramePrologue, FrameEpilogue, FrameReplace>;

} // namespace cglens::trace::event
