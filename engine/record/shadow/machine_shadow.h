// What a function's machine code was at the last look, and the lasting id of each part of it.
//
// Probes only mark blocks, or single instructions, as touched. Nothing is read until a point at
// which LLVM's lists are whole.
#pragma once

#include "engine/record/shadow/ir_shadow.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/CodeGen/Register.h>
#include <unordered_map>

namespace llvm {
class MachineBasicBlock;
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace cglens::record {

enum class Scrutiny : std::uint8_t {
  Full,
  /// Reads only the instructions that are new, so that filling a block one by one stays cheap.
  NewOnly
};

/// Where edits may have changed LLVM's liveness.
struct Disturbance {
  llvm::SmallSetVector<const llvm::MachineBasicBlock *, 4> blocks;
  llvm::SmallSetVector<std::uint32_t, 8> registers;
  /// In a block that has only lost instructions, the places in its code that they have left.
  std::vector<std::pair<const llvm::MachineBasicBlock *, std::size_t>> seams;
};

class MachineShadow {
public:
  MachineShadow(const llvm::MachineFunction &function, trace::SubtargetId subtarget,
                FunctionTables &tables, Slots &slots, const IrShadow &ir)
      : function_(function), subtarget_(subtarget), tables_(tables), slots_(slots), ir_(ir) {}

  const llvm::MachineFunction &function() const { return function_; }

  edits::Observation readAll();
  edits::Observation readTouched(Scrutiny scrutiny);

  void touch(const llvm::MachineBasicBlock *block);
  void touchAll();
  void touchWithSuccessors(const llvm::MachineBasicBlock &block);
  /// The instructions that name the register.
  void touchUses(llvm::Register reg);
  /// An instruction is about to be put into the block.
  void touchForInsertion(const llvm::MachineBasicBlock *block);
  void touchForRemoval(const llvm::MachineInstr &instruction);
  /// One of its operands is about to name another register.
  void touchForRenaming(const llvm::MachineInstr &instruction);
  /// To the end of the pass, which edits in place only the instructions of the registers that it is
  /// working on. Those are then read without the rest of their blocks.
  void trackByInstruction() { byInstruction_ = true; }
  void touchLayout() { layoutTouched_ = true; }
  /// Cheaper, for an edit that can only have changed which block comes after this one.
  void touchLayoutAfter(const llvm::MachineBasicBlock &block);
  /// LLVM is about to make a block or move code, which should be a step of its own.
  void announceEdit() { announced_ = true; }
  bool hasAnnouncedEdit() const { return announced_; }

  // LLVM uses addresses again, so the shadow must hear of each birth and death.
  void created(const llvm::MachineBasicBlock *block);
  void placed(const llvm::MachineBasicBlock *block);
  void destroyed(const llvm::MachineBasicBlock *block);
  void created(const llvm::MachineInstr *instruction, const llvm::MachineInstr *original);
  void destroyed(const llvm::MachineInstr *instruction);
  /// Instructions that are created from now on were emitted from this node.
  void setEmitting(trace::NodeId node) {
    emitting_ = node;
    emitted_.clear();
  }
  /// Those that still exist, in the order of their making.
  llvm::ArrayRef<const llvm::MachineInstr *> emitted() const { return emitted_; }

  /// While this is on, what is read and what is erased counts as disturbed.
  void collectDisturbance(bool on) { collecting_ = on; }
  void disturb(const llvm::MachineBasicBlock *block);
  void disturb(llvm::Register reg);
  Disturbance takeDisturbance() { return std::exchange(disturbance_, {}); }

  /// Takes in a block that it has not met.
  trace::BlockId idOf(const llvm::MachineBasicBlock *block);
  /// None for a block that it has not met. The block may have been freed.
  trace::BlockId knownIdOf(const llvm::MachineBasicBlock *block) const {
    const KnownBlock *entry = blocks_.lookup(block);
    return entry != nullptr ? entry->id : trace::BlockId();
  }
  llvm::ModuleSlotTracker &slotTracker();
  /// None for an instruction that it has not read.
  trace::InstructionId idOf(const llvm::MachineInstr *instruction) const;

  struct Printed {
    const llvm::MachineInstr *instruction = nullptr;
    std::uint64_t fingerprint = 0;
    trace::InstructionId id;
  };
  /// The block's instructions at the last look. Null for one that has left it since.
  llvm::ArrayRef<Printed> codeOf(const llvm::MachineBasicBlock *block) { return known(block).code; }

private:
  struct KnownInstruction {
    trace::InstructionId id;
    std::uint64_t fingerprint = 0;
    const llvm::MachineBasicBlock *block = nullptr;
    trace::NodeId emittedFrom;
    trace::InstructionId clonedFrom;
    std::pair<const void *, const void *> kind; ///< Its opcode and location, as last written.
  };
  struct KnownBlock {
    const llvm::MachineBasicBlock *block = nullptr;
    trace::BlockId id;
    std::uint64_t fingerprint = 0;
    std::optional<int> number; ///< Absent until the block has been read.
    std::vector<Printed> code;
    const llvm::MachineBasicBlock *next = nullptr;
    std::uint32_t insertions = 0; ///< Since the last look.
    bool whole = false; ///< More may have changed than those, and its marked instructions.
    bool stale = false; ///< Some of `code` has left it, and is null.
    bool queued = false;
    bool erased = false;
  };

  KnownBlock &known(const llvm::MachineBasicBlock *block);
  void queue(KnownBlock &block, bool whole = true);
  void mark(const llvm::MachineInstr &instruction);
  void forget(const llvm::MachineInstr *instruction, KnownBlock &block);
  void disturb(const llvm::MachineInstr &instruction);
  std::uint32_t maskOf(const llvm::BitVector &registers);
  void readLayout(edits::Observation &observation);
  void readBlock(KnownBlock &block, Scrutiny scrutiny, edits::Observation &observation);
  // Each is true if the block has other instructions than it had, or has them in another order.
  static bool dropDeparted(KnownBlock &block);
  bool readCode(KnownBlock &block, Scrutiny scrutiny, edits::Observation &observation);
  bool readMarked(KnownBlock &block, edits::Observation &observation);
  /// False, with nothing read, unless all that has been inserted is new and lies at the end.
  bool readAppended(KnownBlock &block, edits::Observation &observation);
  Printed readInstruction(const llvm::MachineInstr &instruction, std::uint64_t print,
                          edits::Observation &observation);

  const llvm::MachineFunction &function_;
  trace::SubtargetId subtarget_;
  FunctionTables &tables_;
  Slots &slots_;
  const IrShadow &ir_;
  std::deque<KnownBlock> allBlocks_;
  llvm::DenseMap<const llvm::MachineBasicBlock *, KnownBlock *> blocks_;
  llvm::DenseMap<const llvm::MachineInstr *, KnownInstruction> instructions_;
  std::vector<KnownBlock *> laidOut_; ///< As at the last look, to spare looking each one up.
  std::unordered_map<std::uint64_t, trace::InstructionId>
      debugValues_; ///< The first with each fingerprint.
  std::vector<KnownBlock *> queue_;
  /// Their edits may not be over: a new instruction may still be gaining operands. With each,
  /// whether it was read whole.
  std::vector<std::pair<KnownBlock *, bool>> warm_;
  /// By id, the look that an instruction was last marked for. It is read at the next one too.
  std::vector<std::uint32_t> marks_;
  std::uint32_t look_ = 2; ///< The coming one. An instruction that was never marked has 0.
  std::vector<trace::BlockId> erased_;
  trace::NodeId emitting_;
  std::vector<const llvm::MachineInstr *> emitted_;
  Disturbance disturbance_;
  llvm::BitVector reservedBits_;
  std::optional<std::uint32_t> reserved_;
  llvm::BitVector pristineBits_;
  std::optional<std::uint32_t> pristine_;
  std::uint32_t frameRegister_ = 0;
  bool allocated_ = false;
  bool collecting_ = false;
  bool byInstruction_ = false;
  bool layoutTouched_ = true;
  bool announced_ = false;
};

} // namespace cglens::record
