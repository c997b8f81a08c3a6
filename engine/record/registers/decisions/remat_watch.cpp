#include "engine/record/registers/decisions/remat_watch.h"

#include "engine/record/probes/features.h"

#include <llvm/CodeGen/LiveIntervals.h>

namespace cglens::record {
namespace {

struct Watching {
  RematWatch *watch = nullptr;
};

} // namespace

RematWatch::RematWatch(FunctionRecording &recording, const llvm::LiveRangeEdit &edit)
    : recording_(recording), edit_(edit) {
  if (!isOn(Feature::Decisions))
    return;
  recording.state<Watching>().watch = this;
  const llvm::Register original = edit.VRM->getOriginal(edit.getReg());
  if (!edit.LIS.hasInterval(original))
    return;
  for (const llvm::MachineInstr &use : edit.MRI.reg_nodbg_bundles(edit.getReg()))
    if (const llvm::VNInfo *value = edit.LIS.getInterval(original).getVNInfoAt(
            edit.LIS.getInstructionIndex(use).getRegSlot(true));
        use.readsVirtualRegister(edit.getReg()) && value != nullptr && value->isPHIDef())
      merged_.insert(&use);
}

RematWatch::~RematWatch() { recording_.state<Watching>().watch = nullptr; }

void RematWatch::count(Cause cause, const llvm::MachineInstr *definition) {
  const trace::InstructionId id = recording_.machine().idOf(definition);
  const auto known = std::ranges::find_if(
      refusals_, [&](const auto &one) { return one.cause == cause && one.definition == id; });
  if (known != refusals_.end())
    ++known->uses;
  else
    refusals_.push_back({cause, id, 1});
}

void RematWatch::take(const llvm::MachineInstr &definition, llvm::SlotIndex use, bool possible) {
  llvm::MachineInstr *user = edit_.LIS.getInstructionFromIndex(use);
  merged_.erase(user);
  if (!possible)
    count(version::isRematerialisable(edit_.TII, definition) ? Cause::Operands : Cause::Opcode,
          &definition);
  else if (user != nullptr && llvm::AnalyzeVirtRegInBundle(*user, edit_.getReg()).Tied)
    count(Cause::Tied, &definition);
}

std::vector<trace::event::RematRefusal> RematWatch::refusals() const {
  std::vector<trace::event::RematRefusal> all = refusals_;
  if (!merged_.empty())
    all.push_back({Cause::Merged, {}, merged_.size()});
  return all;
}

#if LLVM_VERSION_MAJOR >= 22
CGLENS_PROBE(mayRematerialise,
             "_ZN4llvm13LiveRangeEdit18canRematerializeAtERNS0_5RematENS_9SlotIndexE", bool,
             void *edit, llvm::LiveRangeEdit::Remat *value, llvm::SlotIndex use) {
  const bool possible = mayRematerialise(edit, value, use);
  if (const auto *watching = Recording::state<Watching>();
      watching != nullptr && watching->watch != nullptr)
    watching->watch->take(*value->OrigMI, use, possible);
  return possible;
}
#endif

} // namespace cglens::record
