// Makes a step of each rewrite of one DAG, with who made it and how.
//
// Most rewrites are one replacement of a node. To legalise a node's type, or to select it, is an
// *act*: one step, whatever replacements it takes.
#pragma once

#include "engine/record/function_recording.h"
#include "engine/record/selection/dag_shadow.h"
#include "engine/record/selection/node_makers.h"

namespace cglens::record {

class DagRewrites {
public:
  using Edit = llvm::function_ref<void()>;

  DagRewrites(FunctionRecording &function, DagShadow &shadow);

  /// Null between DAGs, once scheduling has begun, and for a function that is not being recorded.
  static DagRewrites *active();

  /// Whose turn it is. Between phases it is the target's, which may prepare for selection.
  trace::Agent &agent() { return agent_; }
  NodeMakers &makers() { return makers_; }
  DagShadow &shadow() { return shadow_; }
  /// What the phase has done so far, which starts the count afresh.
  std::vector<trace::Visit> takeVisits();

  /// Runs `edit`, which puts `replacement` in the place of `replaced`.
  void replace(const llvm::SDNode *replaced, const llvm::SDNode *replacement, Edit edit);
  /// `edit` gives a node other operands, and returns it, or else one that has them already.
  llvm::SDNode *update(const llvm::SDNode *node, llvm::ArrayRef<llvm::SDValue> operands,
                       llvm::function_ref<llvm::SDNode *()> edit);

  struct Act {
    trace::event::DagRewrite step;
    const llvm::SDNode *standing = nullptr; ///< What stands for the node by now.
    const llvm::SDNode *culprit = nullptr;  ///< What is at fault if LLVM gives up now.
    std::vector<const llvm::SDNode *> parts;
    bool replaces = false;
  };
  /// Runs `edit`, which calls the function at `entry`, as one act on the node. Within another act,
  /// it is part of that one.
  void act(const llvm::SDNode *node, trace::event::DagRewrite step, const void *entry, Edit edit);
  Act *currentAct() { return act_ ? &*act_ : nullptr; }

  /// `hook` is the target's code for combining or lowering the node. It lies at `address`.
  llvm::SDValue askTarget(const llvm::SDNode *node, const void *address,
                          llvm::function_ref<llvm::SDValue()> hook);
  void leave(const llvm::SDNode *node);
  void callLibrary(std::string callee);
  /// The vector legaliser is done with one node, and turns to `next`, which may be null.
  void turnToVector(const llvm::SDNode *next);

  /// Names the node that LLVM has stopped at. `intact` says that its objects can still be read.
  void blame(trace::Step &failure, bool intact);

private:
  /// The target's latest answer that is a rewrite.
  struct Answer {
    trace::NodeId node;
    const llvm::SDNode *result = nullptr;
    std::uint32_t stack = 0;
  };

  trace::event::DagRewrite describe(const llvm::SDNode *replaced, const llvm::SDNode *replacement);
  void write(trace::event::DagRewrite step, std::optional<trace::DagDelta> delta,
             trace::Sighting sighting = trace::Sighting::Seen);

  FunctionRecording &function_;
  DagShadow &shadow_;
  NodeMakers makers_;
  trace::Agent agent_ = trace::Agent::Target;
  std::optional<Act> act_;
  std::optional<Answer> answer_;
  trace::event::DagRewrite previous_;
  std::vector<trace::Visit> visits_;
  std::string callee_;
  const llvm::SDNode *vector_ = nullptr;
  std::uint32_t sinceVisit_ = 0;
  bool inTarget_ = false;
};

} // namespace cglens::record
