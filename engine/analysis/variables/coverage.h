// How much of its scope each variable has a location in at the end, and which steps cost the rest.
//
// Each instruction of the final code at which a variable is in scope but has no location is
// followed back, pass by pass, to the last one after which it had a value. The pass after that
// lost it. Code that has come before its assignment all along is no loss, unless it is a parameter.
// All of it is inferred.
#pragma once

#include "engine/replay/timeline.h"

namespace cglens::analysis {

enum class How : std::uint8_t {
  Input,
  Erased,
  Folded,
  MadeUndefined,
  Deleted,
  MovedAbove,
  NotLive,
  RegisterReused,
  PathsDiffer,
  Duplicated,
  Hoisted,
  Unsaid,
  Unknown
};

std::string_view nameOf(How how);

struct Loss {
  replay::StepIndex step = 0;
  How how = How::Input;
  std::string summary;
  trace::InstructionId instruction; ///< The one that it is about, if any.
  double size = 0;
  std::vector<trace::InstructionId> gap; ///< In the final code.
};

/// Sizes are in bytes, or in instructions if the code was not assembled. A fragment counts for its
/// share of the bits.
struct Covered {
  double scope = 0;
  double covered = 0;
  std::vector<Loss> losses; ///< Earliest first.

  double lost() const;
  /// The share of the scope that is covered at the end, or is lost only after `step`.
  double shareAfter(replay::StepIndex step) const;
};

struct Coverage {
  explicit Coverage(const replay::Timeline &timeline);

  /// All the variables as one. Its losses have only steps and sizes, one for each pass.
  Covered total(const replay::Timeline &timeline) const;

  std::vector<Covered> variables;
  bool inBytes = false;
};

/// A sentence on how the variable ends up.
std::string verdictOn(const Covered &variable);
/// "38%"; never "0%" or "100%" for what is not quite.
std::string percent(double share);

} // namespace cglens::analysis
