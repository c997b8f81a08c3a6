// Spells where a debug value says that its variable is.
#pragma once

#include "engine/analysis/variables/ranges.h"

namespace cglens::analysis {

class Places {
public:
  Places(const LinearCode &code, const replay::Names &names) : code_(code), names_(names) {}

  /// In the final code, registers go by DWARF's names: "RAX" for $eax.
  Part describe(const trace::DebugValue &value, const std::vector<trace::Operand> &places) const;
  Part describe(const Entry &entry) const;
  Part describe(const trace::FrameVariable &variable) const;

private:
  std::string spell(const trace::Operand &place) const;

  const LinearCode &code_;
  const replay::Names &names_;
};

} // namespace cglens::analysis
