// A function's code with all that is mere numbering taken out, so that two runs can be compared.
//
// Blocks go by their place in the layout, and registers and IR values by the order in which they
// are first named. Metadata numbers, and the IR names that machine code mentions, are left out.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct Leniency {
  bool debug = false;    ///< Leave out debug instructions, and CFI, which -g may add.
  bool liveness = false; ///< Leave out kill and dead flags, which an analysis may set.
};

class CanonicalCode {
public:
  struct Line {
    std::string shape; ///< With no numbers at all.
    std::vector<std::uint32_t> names;
    trace::BlockId block;
    trace::InstructionId instruction; ///< None for a block's own line.

    bool operator==(const Line &other) const {
      return shape == other.shape && names == other.names;
    }
  };

  CanonicalCode(const replay::Timeline &timeline, const replay::State &state, Leniency leniency);

  bool operator==(const CanonicalCode &) const = default;
  const std::vector<Line> &lines() const { return lines_; }
  /// Those that `other` lacks. If it lacks none, those that stand elsewhere or name other things.
  std::vector<const Line *> linesNotIn(const CanonicalCode &other) const;

private:
  std::vector<Line> lines_;
};

} // namespace cglens::analysis
