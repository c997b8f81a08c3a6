// The register allocators' decisions: assigning, evicting, splitting and spilling.
#include "engine/record/llvm_version.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/registers/register_edit.h"

#include <llvm/CodeGen/LiveRangeEdit.h>
#include <llvm/CodeGen/LiveRegMatrix.h>
#include <llvm/CodeGen/Spiller.h>
#include <llvm/CodeGen/VirtRegMap.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {

// The allocators are private classes, so their tables are named by symbol.
[[gnu::weak]] extern void *greedyTables[] asm("_ZTVN4llvm8RAGreedyE");
[[gnu::weak]] extern void *basicTables[] asm("_ZTVN4llvm7RABasicE");
[[gnu::weak]] void greedySelect() asm(
    CGLENS_GREEDY_THUNK
    "4llvm8RAGreedy13selectOrSplitERKNS_12LiveIntervalERNS_15SmallVectorImplINS_8RegisterEEE");
[[gnu::weak]] void
basicSelect() asm("_ZThn56_N4llvm7RABasic13selectOrSplitERKNS_12LiveIntervalERNS_"
                  "15SmallVectorImplINS_8RegisterEEE");

namespace {

namespace event = trace::event;

struct AllocationState {
  /// The range that the allocator is finding a register for.
  const llvm::LiveInterval *seeker = nullptr;
  /// Of a split that has been begun. The allocator may drop it without a word.
  const llvm::LiveRangeEdit *splitting = nullptr;
};

const llvm::LiveRangeEdit *takeSplit() {
  auto *state = Recording::state<AllocationState>();
  return state != nullptr ? std::exchange(state->splitting, nullptr) : nullptr;
}

void dropSplit() {
  if (takeSplit() != nullptr)
    Recording::editing()->endCall([] { return Closer(); });
}

/// Where the greedy and the basic allocator have selectOrSplit.
std::array<std::optional<VirtualSlot>, 2> findAllocators(std::size_t skew = 0) {
  return {findSlot(greedyTables, reinterpret_cast<const char *>(greedySelect) + skew),
          findSlot(basicTables, reinterpret_cast<const char *>(basicSelect) + skew)};
}

CGLENS_CHECK(allocators, Evictions) {
  const auto [greedy, basic] = findAllocators(skew);
  return greedy && basic ? ""
                         : std::string(greedy ? "RABasic" : "RAGreedy") +
                               "::selectOrSplit is in no slot of its vtable";
}

/// Touches the registers that the edit has made, and gives those that are still in use.
std::vector<trace::VirtualRegister> takeNewRegisters(const llvm::LiveRangeEdit &edit,
                                                     MachineShadow &shadow) {
  std::vector<trace::VirtualRegister> used;
  for (const llvm::Register reg : edit.regs()) {
    shadow.touchUses(reg);
    if (!edit.MRI.reg_nodbg_empty(reg))
      used.push_back(virtualOf(reg));
  }
  return used;
}

} // namespace

CGLENS_SLOT_PROBE(findRegister, Evictions, unsigned, void *allocator,
                  const llvm::LiveInterval *range, void *newRegisters) {
  auto *state = Recording::state<AllocationState>();
  if (state == nullptr)
    return findRegister(allocator, range, newRegisters);
  const llvm::SaveAndRestore scope(state->seeker, range);
  const unsigned physical = findRegister(allocator, range, newRegisters);
  dropSplit();
  return physical;
}

CGLENS_VIRTUAL_PROBE(spill, Spills, &llvm::Spiller::spill, void, llvm::Spiller *spiller,
                     llvm::LiveRangeEdit *edit, void *order) {
  dropSplit();
  FunctionRecording *recording = editingRanges();
  if (recording == nullptr)
    return spill(spiller, edit, order);
  const llvm::Register reg = edit->getReg();
  std::vector<trace::VirtualRegister> left;
  recordCall(
      recording,
      [&] {
        spill(spiller, edit, order);
        recording->machine().disturb(reg);
        left = takeNewRegisters(*edit, recording->machine());
      },
      [&]() -> Closer {
        if (!version::usedTheStack(*spiller, *edit))
          return trace::Step{event::RegSpillAvoided{virtualOf(reg), left}};
        return trace::Step{event::RegSpill{
            virtualOf(reg), edit->VRM->getStackSlot(edit->VRM->getOriginal(reg)), left}};
      });
}

CGLENS_PROBE(createSpiller, "_ZN4llvm19createInlineSpillerE" CGLENS_SPILLER_NEEDS, llvm::Spiller *,
             void *analyses, void *function, void *homes,
             void *weights CGLENS_CURRENTLY(, void *matrix)) {
  llvm::Spiller *spiller =
      createSpiller(analyses, function, homes, weights CGLENS_CURRENTLY(, matrix));
  spill.attach(*spiller);
  static const auto Allocators = findAllocators();
  for (const std::optional<VirtualSlot> &slot : Allocators)
    if (slot)
      findRegister.attachAt(*slot);
  return spiller;
}

CGLENS_PROBE(assign, "_ZN4llvm10VirtRegMap15assignVirt2PhysENS_8RegisterE" CGLENS_PHYSICAL_REGISTER,
             void, llvm::VirtRegMap *homes, llvm::Register reg,
             version::PhysicalRegister physical) {
  FunctionRecording *recording = editingRanges();
  assign(homes, reg, physical);
  if (recording == nullptr)
    return;
  recording->machine().disturb(reg);
  recording->note(
      {event::RegAssign{virtualOf(reg), trace::PhysicalRegister(llvm::MCRegister(physical).id()),
                        homes->hasPreferredPhys(reg)}});
}

CGLENS_PROBE(unassign, "_ZN4llvm13LiveRegMatrix8unassignERKNS_12LiveIntervalE", void,
             llvm::LiveRegMatrix *matrix, const llvm::LiveInterval *range) {
  FunctionRecording *recording = editingRanges();
  const trace::PhysicalRegister physical(matrix->VRM->getPhys(range->reg()).id());
  unassign(matrix, range);
  if (recording == nullptr)
    return;
  const llvm::LiveInterval *seeker = recording->state<AllocationState>().seeker;
  const trace::VirtualRegister reg = virtualOf(range->reg());
  recording->machine().disturb(range->reg());
  // Within a split or a spill, a range gives way only because it is being edited.
  if (seeker != nullptr && seeker != range && !recording->inCall())
    recording->note({event::RegEvict{reg, physical, virtualOf(seeker->reg()), range->weight(),
                                     seeker->weight()}});
  else
    recording->note({event::RegUnassign{reg, physical}});
}

CGLENS_PROBE(cleanUp, "_ZN4llvm12RegAllocBase16postOptimizationEv", void, void *allocator) {
  recordRewrite(editingRanges(), "postOptimization", [&] { cleanUp(allocator); });
}

CGLENS_PROBE(beginSplit,
             "_ZN4llvm11SplitEditor5resetERNS_13LiveRangeEditENS0_19ComplementSpillModeE", void,
             void *editor, llvm::LiveRangeEdit *edit, int mode) {
  dropSplit();
  if (FunctionRecording *recording = editingRanges()) {
    recording->beginCall();
    recording->state<AllocationState>().splitting = edit;
  }
  beginSplit(editor, edit, mode);
}

CGLENS_PROBE(finishSplit, "_ZN4llvm11SplitEditor6finishEPNS_15SmallVectorImplIjEE", void,
             void *editor, void *map) {
  const llvm::LiveRangeEdit *edit = takeSplit();
  if (edit == nullptr)
    return finishSplit(editor, map);
  FunctionRecording &recording = *Recording::editing();
  const llvm::Register reg = edit->getReg();
  if (recording.hasLabel())
    recording.look();
  recording.machine().touchUses(reg);
  finishSplit(editor, map);
  recording.machine().disturb(reg);
  const std::vector<trace::VirtualRegister> parts = takeNewRegisters(*edit, recording.machine());
  recording.endCall([&] { return Closer({event::RegSplit{virtualOf(reg), parts}}); });
}

} // namespace cglens::record
