#include "engine/analysis/variables/scope_ranges.h"

namespace cglens::analysis {

ScopeRanges::ScopeRanges(const LinearCode &code)
    : scopes_(code.timeline().function().scopes), ranges_(scopes_.size()), whole_{0, code.size()} {
  // A scope's range goes on until code of a scope outside it comes between.
  Position latestEnd = Nowhere;
  for (const LinearCode::Block &block : code.blocks()) {
    trace::ScopeId current;
    for (Position at = block.begin; at < block.end; ++at) {
      if (!code.emitsCode(at))
        continue;
      if (code[at].location.scope)
        current = code[at].location.scope;
      for (trace::ScopeId id = current; id; id = scopes_[id.index()].parent) {
        std::vector<Stretch> &ranges = ranges_[id.index()];
        if (ranges.empty() || ranges.back().end != latestEnd)
          ranges.push_back({at});
        ranges.back().end = at + 1;
      }
      if (current)
        latestEnd = at + 1;
    }
  }
}

bool ScopeRanges::encloses(trace::ScopeId outer, trace::ScopeId inner) const {
  while (inner && inner != outer)
    inner = scopes_[inner.index()].parent;
  return inner == outer;
}

} // namespace cglens::analysis
