// The stretches of code that each lexical scope covers, as LLVM's LexicalScopes finds them.
#pragma once

#include "engine/analysis/variables/linear_code.h"

namespace cglens::analysis {

class ScopeRanges {
public:
  explicit ScopeRanges(const LinearCode &code);

  /// Each begins and ends at an instruction that emits code. None if the scope has no code.
  std::span<const Stretch> of(trace::ScopeId scope) const {
    return scope ? ranges_[scope.index()] : std::span<const Stretch>();
  }
  /// Where a debugger shows the scope's variables: for the function's own, that is everywhere.
  std::span<const Stretch> visible(trace::ScopeId scope) const {
    return isOutermost(scope) ? std::span(&whole_, 1) : of(scope);
  }
  bool isOutermost(trace::ScopeId scope) const { return !scope || !scopes_[scope.index()].parent; }
  bool encloses(trace::ScopeId outer, trace::ScopeId inner) const;

private:
  const std::vector<trace::Scope> &scopes_;
  std::vector<std::vector<Stretch>> ranges_;
  Stretch whole_;
};

} // namespace cglens::analysis
