// The rule behind a step of instruction selection: the function of LLVM's to open.
//
// It is read from the step's stacks. A function that the compiler inlined when LLVM was built is on
// no stack, and goes by the name of its caller.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

struct SelectionRule {
  std::string name; ///< Empty if the step has none, or it is not known.
  /// It left nothing on a stack, and is named as the function that the combiner calls for the
  /// opcode.
  bool inferred = false;
};

SelectionRule ruleOf(const replay::Timeline &timeline, replay::StepIndex index);
/// It mostly chooses which other function to call, as `PerformDAGCombine` does.
bool isDispatcher(std::string_view rule);

/// From the step's rule outwards, or else the step's own.
std::vector<std::string> stackOf(const replay::Timeline &timeline, replay::StepIndex index);

/// Absent for a step that is no legalisation.
std::optional<trace::Legalization> legalizationOf(const replay::Timeline &timeline,
                                                  replay::StepIndex index);

/// For `gisel.select`: the table of patterns made the result, and not the target's own code.
bool isFromTable(const replay::Timeline &timeline, replay::StepIndex index);

/// What the complex patterns of a function's selector are seen to call, by their numbers.
struct PatternNames {
  explicit PatternNames(const replay::Timeline &timeline);
  std::map<std::uint32_t, std::string> byNumber;
};

} // namespace cglens::analysis
