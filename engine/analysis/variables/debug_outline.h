// What holds of a function's debug info through the whole run: the pieces that its variables come
// in, and the passes at which the meaning of a debug value changes.
#pragma once

#include "engine/replay/timeline.h"

#include <span>

namespace cglens::analysis {

/// Bits of a variable that no debug value ever splits.
struct Piece {
  trace::VariableId variable;
  std::optional<trace::Fragment> fragment; ///< Absent if the variable is never in pieces.
  double share = 1;                        ///< Of the variable's bits that anything describes.
};

/// An absent fragment is the whole variable.
bool overlap(const std::optional<trace::Fragment> &one,
             const std::optional<trace::Fragment> &other);

struct DebugOutline {
  explicit DebugOutline(const replay::Timeline &timeline);

  std::span<const Piece> piecesOf(trace::VariableId variable) const {
    return {pieces.begin() + firstPiece[variable.index()],
            pieces.begin() + firstPiece[variable.index() + 1]};
  }
  std::size_t indexOf(const Piece &piece) const {
    return static_cast<std::size_t>(&piece - pieces.data());
  }
  /// livedebugvars takes the debug values out of the code, and virtregrewriter puts them back.
  bool isSetAside(replay::StepIndex step) const { return step >= setAside && step < putBack; }

  std::vector<Piece> pieces; ///< By variable, then by offset.
  std::vector<std::ptrdiff_t> firstPiece;
  std::map<trace::ValueNumber, trace::ValueNumber> substitutions;
  std::map<std::uint32_t, trace::BlockId> phis;
  // Each is past the end if it never comes.
  replay::StepIndex setAside = SIZE_MAX;
  replay::StepIndex putBack = SIZE_MAX;
  /// From here on, references are resolved and every block says what it starts with.
  replay::StepIndex propagated = SIZE_MAX;
};

} // namespace cglens::analysis
