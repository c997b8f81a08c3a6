// LLVM's three ways to turn a modulo schedule into a prologue, a kernel and an epilogue.
#include "engine/record/probes/call.h"

#include <llvm/CodeGen/MachineLoopInfo.h>
#include <llvm/CodeGen/ModuloSchedule.h>

namespace cglens::record {
namespace {

using Block = llvm::MachineBasicBlock;

struct Parts {
  const Block *kernel = nullptr;
  llvm::SmallVector<const Block *, 4> prologue;
  llvm::SmallVector<const Block *, 4> epilogue;
};

/// `expand` runs LLVM's expander, and says what it made. Some of that may have been erased again.
template <class Expander>
void recordExpansion(const Expander &expander, llvm::function_ref<Parts()> expand) {
  FunctionRecording *recording = Recording::editing(&expander.MF);
  const Block *loop = expander.Schedule.getLoop()->getTopBlock();
  const trace::BlockId original =
      recording != nullptr ? recording->machine().idOf(loop) : trace::BlockId();
  Parts parts;
  recordCall(
      recording,
      [&] {
        parts = expand();
        if (recording != nullptr)
          recording->machine().touchAll();
      },
      [&] {
        trace::event::PipelineExpand step{.loop = original};
        for (const Block &block : expander.MF)
          if (&block == parts.kernel)
            step.kernel = recording->machine().idOf(&block);
          else if (llvm::is_contained(parts.prologue, &block))
            step.prologue.push_back(recording->machine().idOf(&block));
          else if (llvm::is_contained(parts.epilogue, &block))
            step.epilogue.push_back(recording->machine().idOf(&block));
        return Closer({std::move(step)});
      });
}

} // namespace

// This one keeps no lists. It lays its new blocks out in the order in which they run.
CGLENS_PROBE(expandSchedule, "_ZN4llvm22ModuloScheduleExpander6expandEv", void,
             llvm::ModuloScheduleExpander *expander) {
  recordExpansion(*expander, [&] {
    llvm::DenseSet<const Block *> former;
    for (const Block &block : expander->MF)
      former.insert(&block);
    expandSchedule(expander);
    Parts parts{expander->getRewrittenKernel()};
    auto *side = &parts.prologue;
    for (const Block &block : expander->MF)
      if (&block == parts.kernel)
        side = &parts.epilogue;
      else if (parts.kernel != nullptr && !former.contains(&block))
        side->push_back(&block);
    return parts;
  });
}

CGLENS_PROBE(expandByPeeling, "_ZN4llvm29PeelingModuloScheduleExpander6expandEv", void,
             llvm::PeelingModuloScheduleExpander *expander) {
  recordExpansion(*expander, [&] {
    expandByPeeling(expander);
    return Parts{expander->BB,
                 {expander->Prologs.begin(), expander->Prologs.end()},
                 {expander->PeeledBack.begin(), expander->PeeledBack.end()}};
  });
}

CGLENS_PROBE(expandByUnrolling, "_ZN4llvm25ModuloScheduleExpanderMVE6expandEv", void,
             llvm::ModuloScheduleExpanderMVE *expander) {
  recordExpansion(*expander, [&] {
    expandByUnrolling(expander);
    return Parts{expander->NewKernel, {expander->Prolog}, {expander->Epilog}};
  });
}

} // namespace cglens::record
