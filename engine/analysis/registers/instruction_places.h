// Says where instructions are, on one side of a step: "MOVi at 48B in bb.0".
#pragma once

#include "engine/analysis/registers/liveness.h"
#include "engine/replay/cursor.h"

namespace cglens::analysis {

class Places {
public:
  Places(const replay::Cursor &cursor, const replay::State &state)
      : cursor_(cursor), state_(state) {}

  std::string of(trace::InstructionId id) const;
  /// A sentence on what the step adds, with a space before it. Empty if it adds nothing.
  std::string ofAdded() const;

private:
  const replay::Cursor &cursor_;
  const replay::State &state_;
};

/// "%3, %4 and %5"
std::string virtuals(const std::vector<trace::VirtualRegister> &registers);

} // namespace cglens::analysis
