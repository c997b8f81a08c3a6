#include "engine/analysis/cfg/rewrite_names.h"

#include "engine/analysis/narration/code_words.h"

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using replay::Change;
using replay::Cursor;
using Entry = std::pair<std::string_view, RewriteName>;

constexpr RewriteName SplitBlock{"Split a block",
                                 "The instructions from some point on go to a new block, which "
                                 "takes over the successors."};
constexpr RewriteName DeadBlocks{"Delete dead blocks",
                                 "No path from the entry leads to them. The PHIs of their "
                                 "successors lose an input."};
constexpr RewriteName TailDuplication{
    "Tail duplication", "A short block is copied into its predecessors, which then need no jump to "
                        "reach it. In SSA form each copy defines new registers, which PHIs join."};
constexpr RewriteName Relaxation{
    "Branch relaxation", "A conditional branch has few bits for its distance. When its target is "
                         "too far, the opposite branch skips a jump that can reach it."};
constexpr std::string_view Guard = "Code that should run only under a condition gets a block of "
                                   "its own, between the two halves of the old one.";

constexpr std::array ByCall{
    Entry{"splitBasicBlock", SplitBlock},
    Entry{"SplitBlock", SplitBlock},
    Entry{"SplitBlockAndInsertIfThen", {"Insert an if-then", Guard}},
    Entry{"SplitBlockAndInsertIfThenElse", {"Insert an if-then-else", Guard}},
    Entry{"SplitBlockPredecessors",
          {"Split predecessors", "Some predecessors are sent through a new block. Their inputs to "
                                 "each PHI meet there first, in a new PHI."}},
    Entry{"MergeBlockIntoPredecessor",
          {"Merge into the predecessor", "A block that always follows one other, and only that "
                                         "one, needs no branch and no PHI."}},
    Entry{"DeleteDeadBlock", DeadBlocks},
    Entry{"EliminateUnreachableBlocks", DeadBlocks},
    Entry{"DeleteDeadPHIs", {"Delete dead PHIs", "Nothing uses them, or only they themselves do."}},
    Entry{"ConstantFoldTerminator",
          {"Fold a branch", "It is known which way the branch goes, so its other successors are "
                            "removed."}},
    Entry{"ReplaceTailWithBranchTo",
          {"Merge a common tail", "Where blocks end in the same instructions, one copy is kept and "
                                  "the others branch to it."}},
    Entry{"tailDuplicateAndUpdate", TailDuplication},
    Entry{"EmitInstrWithCustomInserter",
          {"Expand a pseudo-instruction",
           "Selection works within one block. What needs more is selected as a pseudo-instruction, "
           "which the target expands afterwards."}},
    Entry{"postOptimization",
          {"Clean up after allocation",
           "Spills of one value are merged and moved to colder blocks, and the dead defs that were "
           "kept to be rematerialised from are deleted."}},
    Entry{"eliminateDeadDefs",
          {"Eliminate dead defs", "An instruction whose results have lost their last use is "
                                  "removed, which may leave those that fed it dead in turn."}}};

constexpr std::array ByPass{
    std::pair<std::string_view, std::string_view>{
        "branch-folder", "Branch folding merges common tails, bypasses empty blocks and removes "
                         "branches that a fall-through can replace."},
    std::pair<std::string_view, std::string_view>{
        "block-placement", "Block placement orders the blocks so that the likely successor of "
                           "each is reached by falling through."}};

template <class E> bool holds(const Cursor &cursor) {
  for (auto index = cursor.timeline().first(cursor.index()); index < cursor.index(); ++index)
    if (cursor.timeline()[index].as<E>() != nullptr)
      return true;
  return false;
}

std::string_view shapeOf(const Cursor &cursor) {
  const bool adds = !changedBlocks(cursor, Change::Added).empty();
  const bool erases = !changedBlocks(cursor, Change::Removed).empty();
  if (adds && !erases)
    return holds<event::BlockSplit>(cursor) ? SplitBlock.name : "Insert blocks";
  if (holds<event::BlockMerge>(cursor))
    return "Merge blocks";
  if (erases && !adds)
    return holds<event::EdgeRedirect>(cursor) ? "Bypass a block" : "Delete a block";
  if (adds)
    return "Replace blocks";
  if (holds<event::BlockMove>(cursor))
    return "Reorder blocks";
  if (cursor.changes().addedEdges.empty())
    return cursor.changes().removedEdges.empty() ? "Rewrite branches" : "Remove a successor";
  return "Redirect edges";
}

} // namespace

RewriteName rewriteName(const Cursor &cursor, std::string_view call) {
  if (const auto *known = std::ranges::find(ByCall, call, &Entry::first); known != ByCall.end())
    return known->second;
  if (holds<event::BranchTooFar>(cursor))
    return Relaxation;
  if (holds<event::BlockDuplicate>(cursor))
    return TailDuplication;
  for (const auto &[pass, background] : ByPass)
    if (cursor.pass().name == pass)
      return {shapeOf(cursor), background};
  return {shapeOf(cursor)};
}

} // namespace cglens::analysis
