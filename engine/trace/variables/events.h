// The steps that are about variables.
#pragma once

#include "engine/trace/kind.h"
#include "engine/trace/variables/debug_info.h"

namespace cglens::trace::event {

struct DebugHistory {
  CGLENS_KIND(Debug, "debug.history");
  std::vector<VariableHistory> variables;
  std::vector<FrameVariable> frameVariables;
  std::uint32_t dwarfVersion = 0; ///< 0 if it is not known.
  CGLENS_DESCRIBED(DebugHistory, field("variables", variables, role::NotInJson),
                   field("frameVariables", frameVariables, role::NotInJson),
                   field("dwarfVersion", dwarfVersion, role::NotInJson));
};

using OfVariables = std::variant<DebugHistory>;

} // namespace cglens::trace::event
