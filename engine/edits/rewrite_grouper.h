// Gathers primitive edits into the rewrites that they belong to, on their way to the trace.
//
// A rewrite is either one call of LLVM's that a probe brackets, or is worked out from the blocks
// that its edits share:
// - It goes on while a block that it made has no predecessor.
// - Otherwise a new block, a far branch or an edit of other blocks begins the next one.
// - An edit of instructions alone joins it if it lies in its blocks or their successors.
#pragma once

#include "engine/edits/code_mirror.h"

#include <functional>
#include <set>

namespace cglens::edits {

class RewriteGrouper {
public:
  using Sink = std::function<void(trace::Step)>;
  RewriteGrouper(const CodeMirror &mirror, Sink sink) : mirror_(mirror), sink_(std::move(sink)) {}

  /// Unless `mayJoin`, the step is part of no rewrite that is worked out.
  void add(trace::Step step, bool mayJoin);

  void beginCall() { calls_.emplace_back(); }
  /// With no `closer`, the call turned out to be no rewrite, and its steps stand alone.
  void endCall(std::optional<trace::Step> closer, bool mayJoin);
  bool inCall() const { return !calls_.empty(); }

  /// True if a rewrite is being worked out, and the block is not among those that it reaches.
  bool liesOutside(trace::BlockId block) const {
    return !inCall() && !members_.empty() && !reach_.contains(block);
  }
  /// Passes on all that is held back. A call that has not returned is left without a closer.
  void flush();

private:
  using Blocks = std::set<trace::BlockId>;
  /// One step, or a call's steps and their closer.
  struct Item {
    std::vector<trace::Step> steps;
    Blocks blocks;
  };

  Item itemOf(trace::Step step) const;
  void route(Item item, bool mayJoin);
  bool continues(const Item &item) const;
  void join(Item item);
  void close(const Blocks &next);
  trace::Event eventOfMembers() const;
  void emit(Item item);

  const CodeMirror &mirror_;
  Sink sink_;
  std::vector<std::vector<Item>> calls_;
  std::vector<Item> members_;
  std::vector<Item> undecided_; ///< The edits of instructions since the last edit of the CFG.
  Blocks blocks_;
  Blocks reach_;
  Blocks orphans_;
};

} // namespace cglens::edits
