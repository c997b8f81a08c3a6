// LLVM's own liveness of virtual registers, where it has any, and what the allocator gave them.
#pragma once

#include "engine/trace/code.h"
#include "engine/trace/storage/deltas.h"

namespace cglens::trace {

enum class LivenessSource : std::uint8_t {
  None,
  LiveVariables,
  LiveIntervals,
  Last = LiveIntervals
};

/// The four slots of an instruction, in LLVM's order, and the two ends of a block.
enum class Slot : std::uint8_t { Base, EarlyClobber, Register, Dead, BlockStart, BlockEnd };

/// A slot index, named by its instruction or block so that renumbering leaves it alone.
using Point = std::uint32_t;

inline Point pointAt(InstructionId id, Slot slot) {
  return id.index() * 8 + static_cast<Point>(slot);
}
inline Point startOf(BlockId id) { return id.index() * 8 + static_cast<Point>(Slot::BlockStart); }
inline Point endOf(BlockId id) { return id.index() * 8 + static_cast<Point>(Slot::BlockEnd); }
inline Slot slotOf(Point point) { return static_cast<Slot>(point % 8); }
inline bool isOfBlock(Point point) { return slotOf(point) >= Slot::BlockStart; }
inline BlockId blockOf(Point point) { return BlockId(point / 8); }
inline InstructionId instructionOf(Point point) { return InstructionId(point / 8); }

/// It covers every block that is laid out between its two ends.
struct Segment {
  Point begin = 0;
  Point end = 0;
  std::uint32_t value = 0;
  CGLENS_FIELDS(Segment, begin, end, value);
  CGLENS_RUNNING(Point, begin, end)
};

/// Blocks with consecutive ids.
struct BlockRun {
  BlockId first;
  std::uint32_t count = 1;
  CGLENS_FIELDS(BlockRun, first, count);
};

/// LiveIntervals fills `segments`, and LiveVariables the other two.
struct RegisterLife {
  VirtualRegister reg;
  std::vector<Segment> segments;
  std::vector<InstructionId> kills; ///< A dead def counts as its own kill.
  std::vector<BlockRun> through;
  CGLENS_FIELDS(RegisterLife, reg, segments, kills, through);
};

struct RegisterHome {
  VirtualRegister reg;
  PhysicalRegister physical; ///< 0 for none.
  std::optional<std::int32_t> stackSlot;
  CGLENS_FIELDS(RegisterHome, reg, physical, stackSlot);
};

/// How far the number of an instruction, or of a block's end, lies after the one before it.
struct SlotGap {
  Point point = 0;
  std::int32_t gap = 0; ///< 0 for an instruction that has no number.
  CGLENS_FIELDS(SlotGap, point, gap);
  CGLENS_RUNNING(Point, point)
};

/// The gap until a SlotGap says otherwise, but for debug instructions and those inside bundles.
inline constexpr std::int32_t UsualGap = 16;

/// With another source than before, it starts from nothing. Later entries replace earlier ones.
struct LivenessDelta {
  LivenessSource source = LivenessSource::None;
  std::vector<RegisterLife> lives;
  std::vector<RegisterHome> homes;
  std::vector<SlotGap> gaps;
  CGLENS_FIELDS(LivenessDelta, source, lives, homes, gaps);
};

} // namespace cglens::trace
