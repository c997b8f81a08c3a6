// What a what-if run does that LLVM would not, and the steps that tell of it.
//
// Blocks, instructions and regions go by their ids in the run that it branches from. The two runs
// agree on those up to the branch.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"
#include "engine/trace/kind.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cglens::trace {

enum class Utility : std::uint8_t {
  SplitBlock,
  SplitEdge,
  SplitPredecessors,
  MergeIntoPredecessor,
  RemoveSuccessor,
  DeleteDeadBlock,
  FoldPhis,
  DeleteDeadPhis,
  ReplaceInstruction,
  ForwardLoad,
  Last = ForwardLoad
};

/// One use of the workbench.
struct WorkbenchEdit {
  Utility utility = Utility::SplitBlock;
  std::uint32_t boundary = 0; ///< As in PassInfo; 0 is before the first pass.
  bool onMachineCode = false;
  BlockId block;                ///< For an edge, the block that it leads to.
  std::vector<BlockId> sources; ///< Where that edge comes from, or the predecessors to split off.
  InstructionId instruction;
  std::string replacement; ///< A value, a constant or a binary opcode, as IR spells it.
  CGLENS_FIELDS(WorkbenchEdit, utility, boundary, onMachineCode, block, sources, instruction,
                replacement);
};

struct ForcedOrder {
  RegionId region;
  std::vector<UnitNumber> units; ///< Top first.
  bool clusters = true;          ///< If not, the region's loads are not clustered.
  /// For machine code, the instructions of `units`, by which a later stage's region is known too.
  std::vector<InstructionId> instructions;
  CGLENS_FIELDS(ForcedOrder, region, units, clusters, instructions);
};

/// Those of a pass's rewrites that one of LLVM's debug counters counts, from 0 in each function.
struct RewriteSpan {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  CGLENS_FIELDS(RewriteSpan, first, last);
};

/// Optional work that LLVM is to leave out.
struct Omission {
  std::string function;                ///< Empty for all, and for the passes over the module.
  std::string pass;                    ///< As in "machine-cp,1". Empty for all that are optional.
  std::optional<RewriteSpan> rewrites; ///< With these the pass runs, and only they are left out.
  CGLENS_FIELDS(Omission, function, pass, rewrites);
};

struct Experiment {
  std::string function;             ///< The one that is recorded.
  std::vector<WorkbenchEdit> edits; ///< In the order of their boundaries.
  bool stopsAfterEdits = false;
  std::optional<ForcedOrder> order;
  bool withoutLaterSchedulers = false;
  std::vector<Omission> omissions;
  std::vector<std::string> llcFlags; ///< Added to the run's.
  bool recordsAll = false;           ///< And not only `function`.
  CGLENS_FIELDS(Experiment, function, edits, stopsAfterEdits, order, withoutLaterSchedulers,
                omissions, llcFlags, recordsAll);
};

namespace event {

/// Closes the steps of one use of the workbench.
struct WorkbenchUse {
  CGLENS_KIND(Bench, "bench.edit");
  Utility utility = Utility::SplitBlock;
  std::string call;    ///< The function of LLVM's that did it, or would have.
  std::string refusal; ///< Why nothing was done; empty if something was.
  CGLENS_DESCRIBED(WorkbenchUse, field("utility", utility, role::NotInJson),
                   field("call", call, role::MayBeNone),
                   field("refusal", refusal, role::MayBeNone));
};

/// The search for a load's value, going backwards, has come to an instruction.
struct LoadScan {
  CGLENS_KIND(Bench, "bench.scan");
  enum class Verdict : std::uint8_t { Passed, Provides, MayWrite, OverLimit, Last = OverLimit };
  InstructionId instruction;
  Verdict verdict = Verdict::Passed;
  CGLENS_DESCRIBED(LoadScan, field("instruction", instruction, role::Subject),
                   field("verdict", verdict, role::NotInJson));
};

using OfWorkbench = std::variant<WorkbenchUse, LoadScan>;

} // namespace event

} // namespace cglens::trace
