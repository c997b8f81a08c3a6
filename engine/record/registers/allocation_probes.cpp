// The register allocators' decisions: assigning, evicting, splitting and spilling.
#include "engine/record/llvm_version.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/registers/decisions/remat_watch.h"
#include "engine/record/registers/decisions/split_costs.h"
#include "engine/record/symbols.h"

#include <llvm/CodeGen/LiveRangeEdit.h>
#include <llvm/CodeGen/LiveRegMatrix.h>
#include <llvm/CodeGen/Spiller.h>
#include <llvm/CodeGen/VirtRegMap.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {

// The allocators are private classes, so their tables are named by symbol.
[[gnu::weak]] extern void *greedyTables[] asm("_ZTVN4llvm8RAGreedyE");
[[gnu::weak]] void greedySelect() asm(
    CGLENS_GREEDY_THUNK
    "4llvm8RAGreedy13selectOrSplitERKNS_12LiveIntervalERNS_15SmallVectorImplINS_8RegisterEEE");
#if LLVM_VERSION_MAJOR >= 22
[[gnu::weak]] extern void *basicTables[] asm("_ZTVN4llvm7RABasicE");
[[gnu::weak]] void
basicSelect() asm("_ZThn56_N4llvm7RABasic13selectOrSplitERKNS_12LiveIntervalERNS_"
                  "15SmallVectorImplINS_8RegisterEEE");
#endif

namespace {

namespace event = trace::event;

struct OpenSplit {
  /// Of a split that has been begun. The allocator may drop it without a word.
  const llvm::LiveRangeEdit *edit = nullptr;
};

const llvm::LiveRangeEdit *takeSplit() {
  auto *state = Recording::state<OpenSplit>();
  return state != nullptr ? std::exchange(state->edit, nullptr) : nullptr;
}

void dropSplit() {
  if (takeSplit() != nullptr)
    Recording::editing()->endCall([] { return Closer(); });
}

/// Where the greedy and the basic allocator have selectOrSplit.
std::array<std::optional<VirtualSlot>, 2> findAllocators(std::size_t skew = 0) {
#if LLVM_VERSION_MAJOR < 22 // The basic allocator is local to its file there.
  static void **const basicTables =
      static_cast<void **>(addressOfSymbol("_ZTVN12_GLOBAL__N_17RABasicE"));
  static const void *const basicSelect =
      addressOfSymbol("_ZThn56_N12_GLOBAL__N_17RABasic13selectOrSplitERKN4llvm12LiveIntervalERNS1_"
                      "15SmallVectorImplINS1_8RegisterEEE");
#endif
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

std::optional<trace::Decision> currentDecision() {
  const Allocation *allocation = Allocation::active();
  return allocation != nullptr ? allocation->decision() : std::nullopt;
}

/// Inline assembly, if any uses the register, for that is what LLVM blames.
const llvm::MachineInstr *neediestUser(llvm::Register reg, const llvm::MachineFunction &function) {
  const llvm::MachineInstr *found = nullptr;
  for (const llvm::MachineInstr &user : function.getRegInfo().reg_nodbg_instructions(reg))
    if (found == nullptr || !found->isInlineAsm())
      found = &user;
  return found;
}

/// A turn that ends with no register, no split and no spill is a step all the same.
void noteFruitlessTurn(Allocation &allocation, llvm::Register reg, unsigned answer,
                       llvm::ArrayRef<llvm::Register> requeued) {
  constexpr unsigned Failure = ~0U;
  if (allocation.turns.empty() ||
      (answer != Failure && (answer != 0 || requeued != llvm::ArrayRef(reg))))
    return;
  FunctionRecording &recording = *editingRanges();
  MachineShadow &code = recording.machine();
  trace::Decision &decision = allocation.turns.front().decision;
  if (answer == Failure)
    recording.note({event::RegExhaust{virtualOf(reg), code.idOf(neediestUser(reg, code.function())),
                                      std::move(decision)}});
  else
    recording.note({event::RegDefer{virtualOf(reg), std::move(decision)}});
}

} // namespace

CGLENS_SLOT_PROBE(findRegister, Evictions, unsigned, void *allocator,
                  const llvm::LiveInterval *range,
                  llvm::SmallVectorImpl<llvm::Register> *newRegisters) {
  auto *state = Recording::state<Allocation>();
  if (state == nullptr)
    return findRegister(allocator, range, newRegisters);
  const llvm::SaveAndRestore scope(state->seeker, range);
  const llvm::Register reg = range->reg();
  const unsigned physical = findRegister(allocator, range, newRegisters);
  dropSplit();
  noteFruitlessTurn(*state, reg, physical, *newRegisters);
  // The seeker's turn lasts until it has been given the register.
  state->turns.resize(
      physical != 0 && physical != ~0U ? std::min<std::size_t>(state->turns.size(), 1) : 0);
  state->displaced.clear();
  state->asked = {};
  return physical;
}

CGLENS_PROBE(allocateAll, "_ZN4llvm12RegAllocBase16allocatePhysRegsEv", void, void *allocator) {
  static const auto Allocators = findAllocators();
  const auto isOf = [&](const std::optional<VirtualSlot> &slot) {
    return slot && slot->table == *static_cast<void ***>(allocator);
  };
  for (const std::optional<VirtualSlot> &slot : Allocators)
    if (slot)
      findRegister.attachAt(*slot);
  if (FunctionRecording *recording = Recording::editing();
      recording != nullptr && recording->hasMachineCode() && isOn(Feature::Evictions) &&
      std::ranges::any_of(Allocators, isOf))
    beginAllocation(*recording, allocator, isOf(Allocators.front()));
  allocateAll(allocator);
}

CGLENS_VIRTUAL_PROBE(spill, Spills, &llvm::Spiller::spill, void, llvm::Spiller *spiller,
                     llvm::LiveRangeEdit *edit, void *order) {
  dropSplit();
  FunctionRecording *recording = editingRanges();
  if (recording == nullptr)
    return spill(spiller, edit, order);
  const llvm::Register reg = edit->getReg();
  std::vector<trace::VirtualRegister> left;
  RematWatch remats(*recording, *edit);
  recordCall(
      recording,
      [&] {
        spill(spiller, edit, order);
        recording->machine().disturb(reg);
        left = takeNewRegisters(*edit, recording->machine());
      },
      [&]() -> Closer {
        if (!version::usedTheStack(*spiller, *edit))
          return trace::Step{event::RegSpillAvoided{virtualOf(reg), left, currentDecision()}};
        return trace::Step{.event =
                               event::RegSpill{virtualOf(reg),
                                               edit->VRM->getStackSlot(edit->VRM->getOriginal(reg)),
                                               left, currentDecision(), remats.refusals()},
                           .frame = recording->frame().readNew()};
      });
}

CGLENS_PROBE(createSpiller, "_ZN4llvm19createInlineSpillerE" CGLENS_SPILLER_NEEDS, llvm::Spiller *,
             void *analyses, void *function, void *homes,
             llvm::VirtRegAuxInfo *weights CGLENS_SINCE(21, , void *matrix)) {
  llvm::Spiller *spiller =
      createSpiller(analyses, function, homes, weights CGLENS_SINCE(21, , matrix));
  spill.attach(*spiller);
  if (auto *allocation = Recording::state<Allocation>()) {
    allocation->spiller = spiller;
    allocation->weigher = weights;
  }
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
  const trace::PhysicalRegister given(llvm::MCRegister(physical).id());
  Allocation *allocation = Allocation::active();
  recording->note({event::RegAssign{
      virtualOf(reg), given, homes->hasPreferredPhys(reg),
      allocation != nullptr ? allocation->explainAssignment(reg, given) : std::nullopt}});
}

CGLENS_PROBE(unassign, "_ZN4llvm13LiveRegMatrix8unassignERKNS_12LiveIntervalE", void,
             llvm::LiveRegMatrix *matrix, const llvm::LiveInterval *range) {
  FunctionRecording *recording = editingRanges();
  const trace::PhysicalRegister physical(matrix->VRM->getPhys(range->reg()).id());
  unassign(matrix, range);
  if (recording == nullptr)
    return;
  auto &allocation = recording->state<Allocation>();
  allocation.givenUp = physical;
  const trace::VirtualRegister reg = virtualOf(range->reg());
  recording->machine().disturb(range->reg());
  // Within a split or a spill, a range gives way only because it is being edited.
  const llvm::LiveInterval *seeker = recording->inCall() ? nullptr : allocation.seeker;
  const Turn *turn = nullptr;
  if (seeker != nullptr && Allocation::active() != nullptr) {
    turn = allocation.evictorOf(*range, physical);
    seeker = turn != nullptr ? turn->range : nullptr;
  }
  if (seeker != nullptr && seeker != range)
    recording->note(
        {event::RegEvict{reg, physical, virtualOf(seeker->reg()), range->weight(), seeker->weight(),
                         turn != nullptr ? std::optional(turn->decision) : std::nullopt}});
  else
    recording->note({event::RegUnassign{reg, physical}});
}

CGLENS_PROBE(cleanUp, "_ZN4llvm12RegAllocBase16postOptimizationEv", void, void *allocator) {
  if (auto *allocation = Recording::state<Allocation>())
    allocation->cleaningUp = true;
  recordRewrite(editingRanges(), "postOptimization", [&] { cleanUp(allocator); });
}

CGLENS_PROBE(beginSplit,
             "_ZN4llvm11SplitEditor5resetERNS_13LiveRangeEditENS0_19ComplementSpillModeE", void,
             void *editor, llvm::LiveRangeEdit *edit, int mode) {
  dropSplit();
  if (FunctionRecording *recording = editingRanges()) {
    recording->beginCall();
    recording->state<OpenSplit>().edit = edit;
    beginSplitting(mode);
  }
  beginSplit(editor, edit, mode);
}

CGLENS_PROBE(finishSplit, "_ZN4llvm11SplitEditor6finishEPNS_15SmallVectorImplIjEE", void,
             void *editor, llvm::SmallVectorImpl<unsigned> *map) {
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
  event::RegSplit step{virtualOf(reg), takeNewRegisters(*edit, recording.machine())};
  describeSplit(step, *edit, map != nullptr ? llvm::ArrayRef(*map) : llvm::ArrayRef<unsigned>());
  recording.endCall([&] { return Closer({std::move(step)}); });
}

} // namespace cglens::record
