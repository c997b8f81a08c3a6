// A step: something that happened to a function, and the edits that it made.
//
// Steps nest by `depth`, and a group closes after its members: a pass is the step at depth 0 that
// follows the steps inside it, and holds whatever edits they left over.
#pragma once

#include "engine/trace/code.h"
#include "engine/trace/dag.h"
#include "engine/trace/schedule.h"

#include <string_view>

namespace cglens::trace {
namespace event {

struct Input {
  static constexpr std::string_view Kind = "input";
  CGLENS_FIELDS(Input);
};

struct Pass {
  static constexpr std::string_view Kind = "pass";
  BlockId loop; ///< For a pass that runs on one loop or region at a time, the head of this one.
  CGLENS_FIELDS(Pass, loop);
};

struct Crash {
  static constexpr std::string_view Kind = "crash";
  std::string message;
  CGLENS_FIELDS(Crash, message);
};

struct CodeEdit {
  static constexpr std::string_view Kind = "code.edit";
  CGLENS_FIELDS(CodeEdit);
};

struct BlockCreate {
  static constexpr std::string_view Kind = "block.create";
  BlockId block;
  CGLENS_FIELDS(BlockCreate, block);
};

/// One end of `from` moved into `to`, a new block that was empty.
struct BlockSplit {
  static constexpr std::string_view Kind = "block.split";
  BlockId from;
  BlockId to;
  CGLENS_FIELDS(BlockSplit, from, to);
};

/// `from` was emptied into `to`.
struct BlockMerge {
  static constexpr std::string_view Kind = "block.merge";
  BlockId from;
  BlockId to;
  CGLENS_FIELDS(BlockMerge, from, to);
};

struct BlockMove {
  static constexpr std::string_view Kind = "block.move";
  CGLENS_FIELDS(BlockMove);
};

struct BlockErase {
  static constexpr std::string_view Kind = "block.erase";
  BlockId block;
  CGLENS_FIELDS(BlockErase, block);
};

struct EdgeAdd {
  static constexpr std::string_view Kind = "edge.add";
  BlockId from;
  BlockId to;
  CGLENS_FIELDS(EdgeAdd, from, to);
};

struct EdgeRemove {
  static constexpr std::string_view Kind = "edge.remove";
  BlockId from;
  BlockId to;
  CGLENS_FIELDS(EdgeRemove, from, to);
};

struct EdgeTransfer {
  static constexpr std::string_view Kind = "edge.transfer";
  BlockId from;
  BlockId to;
  std::vector<BlockId> successors;
  CGLENS_FIELDS(EdgeTransfer, from, to, successors);
};

struct SchedBuild {
  static constexpr std::string_view Kind = "sched.build";
  CGLENS_FIELDS(SchedBuild);
};

struct SchedPick {
  static constexpr std::string_view Kind = "sched.pick";
  UnitNumber unit = 0;
  std::uint32_t cycle = 0;
  std::vector<UnitNumber> ready;
  bool topDown = false;
  CGLENS_FIELDS(SchedPick, unit, cycle, ready, topDown);
};

struct SchedBacktrack {
  static constexpr std::string_view Kind = "sched.backtrack";
  std::vector<UnitNumber> units; ///< The latest picks, taken back.
  CGLENS_FIELDS(SchedBacktrack, units);
};

struct SchedClone {
  static constexpr std::string_view Kind = "sched.clone";
  UnitNumber original = 0;
  UnitNumber clone = 0;
  CGLENS_FIELDS(SchedClone, original, clone);
};

struct SchedUnfold {
  static constexpr std::string_view Kind = "sched.unfold";
  std::vector<UnitNumber> units;
  CGLENS_FIELDS(SchedUnfold, units);
};

struct SchedCopy {
  static constexpr std::string_view Kind = "sched.copy";
  std::vector<UnitNumber> units;
  CGLENS_FIELDS(SchedCopy, units);
};

/// Closes the steps of one region.
struct SchedRegion {
  static constexpr std::string_view Kind = "sched.region";
  std::vector<UnitNumber> order; ///< LLVM's final sequence, top first.
  CGLENS_FIELDS(SchedRegion, order);
};

struct DebugHistory {
  static constexpr std::string_view Kind = "debug.history";
  std::vector<VariableHistory> variables;
  CGLENS_FIELDS(DebugHistory, variables);
};

} // namespace event

/// Stored by position: a new kind goes at the end.
using Event =
    std::variant<event::Input, event::Pass, event::Crash, event::CodeEdit, event::BlockCreate,
                 event::BlockSplit, event::BlockMerge, event::BlockMove, event::BlockErase,
                 event::EdgeAdd, event::EdgeRemove, event::EdgeTransfer, event::SchedBuild,
                 event::SchedPick, event::SchedBacktrack, event::SchedClone, event::SchedUnfold,
                 event::SchedCopy, event::SchedRegion, event::DebugHistory>;

inline constexpr std::uint8_t MaxDepth = 7;

/// How the recorder came to know of a step.
enum class Sighting : std::uint8_t {
  Seen,
  /// Read together with its neighbours: the result is LLVM's, but their order is derived.
  Together,
  /// Read only when the pass ended, so when it happened within the pass is not known.
  AtPassEnd,
  Last = AtPassEnd
};

struct Step {
  Event event;
  PassId pass; ///< None for the input.
  std::uint8_t depth = 0;
  Sighting sighting = Sighting::Seen;
  std::optional<CodeDelta> code;
  std::optional<DagDelta> dag;
  std::optional<ScheduleDelta> schedule;
  CGLENS_FIELDS(Step, event, pass, depth, sighting, code, dag, schedule);

  bool inferred() const { return sighting != Sighting::Seen; }
  template <class E> const E *as() const { return std::get_if<E>(&event); }
  std::string_view kind() const {
    return std::visit([](const auto &held) { return held.Kind; }, event);
  }
};

/// Every value of `Step::kind`.
inline std::vector<std::string> stepKinds() {
  return []<class... E>(const std::variant<E...> *) {
    return std::vector<std::string>{std::string(E::Kind)...};
  }(static_cast<const Event *>(nullptr));
}

} // namespace cglens::trace
