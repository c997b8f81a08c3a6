// What a shadow found to have changed in a function's code since it last looked.
#pragma once

#include "engine/trace/code.h"

namespace cglens::edits {

/// A block in which something may have changed. Absent parts have not.
struct BlockView {
  trace::BlockId id;
  std::optional<trace::Block> header;
  std::optional<std::int32_t> number;
  std::optional<std::vector<trace::InstructionId>> code;
};

struct Observation {
  trace::Level level = trace::Level::Ir;
  std::vector<BlockView> blocks;
  std::vector<trace::Instruction> instructions; ///< New ones come in the order of their ids.
  std::optional<std::vector<trace::BlockId>> layout;
  std::vector<trace::BlockId> erased;
  std::optional<trace::FunctionFacts> facts;

  bool empty() const { return blocks.empty() && instructions.empty() && !layout && erased.empty(); }
};

} // namespace cglens::edits
