#include "engine/record/frame/passings.h"

#include "engine/record/shadow/machine_shadow.h"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/PseudoSourceValue.h>

namespace cglens::record {
namespace {

using Instruction = llvm::MachineInstr;
using trace::Passage;
using trace::Passing;

/// The registers that the convention has added to a call or a return, beyond its opcode's own.
std::vector<Passage> addedRegisters(const Instruction &instruction, bool written) {
  const llvm::MachineRegisterInfo &registers = instruction.getMF()->getRegInfo();
  const llvm::MCInstrDesc &opcode = instruction.getDesc();
  std::vector<Passage> all;
  for (const llvm::MachineOperand &operand :
       llvm::drop_begin(instruction.operands(),
                        std::min(opcode.getNumOperands(), instruction.getNumOperands()))) {
    if (!operand.isReg() || !operand.getReg().isPhysical() || operand.isDef() != written ||
        (written && operand.isDead()))
      continue;
    const trace::PhysicalRegister reg(operand.getReg().id());
    if (!(registers.reservedRegsFrozen() && registers.isReserved(operand.getReg())) &&
        !llvm::is_contained(written ? opcode.implicit_defs() : opcode.implicit_uses(),
                            operand.getReg().id()) &&
        std::ranges::count(all, reg, &Passage::reg) == 0)
      all.push_back({reg});
  }
  return all;
}

std::string calleeOf(const Instruction &call) {
  for (const llvm::MachineOperand &operand : call.explicit_operands())
    if (operand.isSymbol())
      return operand.getSymbolName();
    else if (operand.isGlobal() && llvm::isa<llvm::Function>(operand.getGlobal()))
      return operand.getGlobal()->getName().str();
  return {};
}

class Reader {
public:
  Reader(MachineShadow &code, Lowerings lowerings)
      : code_(code), function_(code.function()), target_(*function_.getSubtarget().getInstrInfo()),
        lowerings_(std::move(lowerings)) {}

  Passing own() {
    Passing passing{.arguments = std::move(lowerings_.formals)};
    const bool numbered = !passing.arguments.empty();
    for (const auto &[physical, copy] : function_.getRegInfo().liveins())
      if (const trace::PhysicalRegister reg(physical.id());
          std::ranges::count(passing.arguments, reg, &Passage::reg) == 0)
        passing.arguments.push_back({reg});
    const llvm::MachineFrameInfo &frame = function_.getFrameInfo();
    for (int number = -1; !numbered && number >= frame.getObjectIndexBegin(); --number)
      if (!frame.isDeadObjectIndex(number) && !frame.isSpillSlotObjectIndex(number) &&
          frame.isImmutableObjectIndex(number) && frame.getObjectOffset(number) >= 0)
        passing.arguments.push_back(
            {.object = number, .size = static_cast<std::uint64_t>(frame.getObjectSize(number))});
    findReaders(passing.arguments, function_.front().begin(), function_.front());
    for (const llvm::MachineBasicBlock &block : function_)
      for (const Instruction &last : block.terminators())
        if (last.isReturn() && !last.isCall() && passing.results.empty()) {
          passing.results = addedRegisters(last, false);
          findWriters(passing.results, last);
        }
    return passing;
  }

  std::vector<Passing> calls() {
    std::vector<Passing> all;
    std::vector<const Instruction *> instructions;
    std::map<const llvm::BasicBlock *, std::vector<std::size_t>> byBlock;
    for (const llvm::MachineBasicBlock &block : function_)
      for (const Instruction &call : block)
        if (call.isCall() && code_.idOf(&call)) {
          byBlock[block.getBasicBlock()].push_back(all.size());
          instructions.push_back(&call);
          all.push_back({code_.idOf(&call), calleeOf(call), addedRegisters(call, false),
                         addedRegisters(call, true)});
        }
    for (const auto &[block, indices] : byBlock)
      number(all, indices, lowerings_.calls[block]);
    for (std::size_t index = 0; index < all.size(); ++index) {
      const Instruction &call = *instructions[index];
      findStores(all[index], call);
      findWriters(all[index].arguments, call);
      findReaders(all[index].results, std::next(llvm::MachineBasicBlock::const_iterator(call)),
                  *call.getParent());
    }
    return all;
  }

private:
  /// Pairs the calls of one block of IR with their lowerings, where the order leaves no doubt.
  void number(std::vector<Passing> &all, const std::vector<std::size_t> &indices,
              const std::vector<Passing> &lowered) const {
    const bool inOrder = !function_.getTarget().Options.EnableFastISel;
    const bool oneEach = inOrder && indices.size() == lowered.size();
    std::map<std::string, std::pair<std::vector<Passing *>, std::vector<const Passing *>>> groups;
    for (const std::size_t index : indices)
      groups[oneEach ? "" : all[index].callee].first.push_back(&all[index]);
    for (const Passing &one : lowered)
      groups[oneEach ? "" : one.callee].second.push_back(&one);
    for (const auto &[callee, group] : groups)
      if (const auto &[calls, lowerings] = group;
          calls.size() == lowerings.size() && (inOrder || calls.size() == 1))
        for (std::size_t index = 0; index < calls.size(); ++index)
          adopt(*calls[index], *lowerings[index]);
  }

  static void adopt(Passing &call, const Passing &lowered) {
    const auto isIn = [](const Passage &one, const Passing &other) {
      return std::ranges::count(other.arguments, one.reg, &Passage::reg) > 0;
    };
    if ((!call.callee.empty() && call.callee != lowered.callee) ||
        std::ranges::any_of(lowered.arguments, [&](const Passage &one) {
          return one.reg != 0 && one.argument && !isIn(one, call);
        }))
      return;
    std::vector<Passage> merged;
    for (const Passage &one : lowered.arguments)
      if (one.reg == 0 || isIn(one, call))
        merged.push_back(one);
    for (const Passage &one : call.arguments)
      if (!isIn(one, lowered))
        merged.push_back(one);
    call.arguments = std::move(merged);
    call.callee = lowered.callee;
  }

  /// Those that set the call up, the nearest first.
  static auto setUpOf(const Instruction &call) {
    const auto first = std::next(llvm::MachineBasicBlock::const_reverse_iterator(call));
    return llvm::make_range(first,
                            std::find_if(first, call.getParent()->rend(),
                                         [](const Instruction &one) { return one.isCall(); }));
  }

  void findStores(Passing &passing, const Instruction &call) const {
    std::vector<Passage> unnumbered;
    for (const Instruction &one : setUpOf(call)) {
      if (target_.isFrameInstr(one) && target_.isFrameSetup(one)) {
        passing.stackBytes = static_cast<std::uint64_t>(target_.getFrameTotalSize(one));
        break;
      }
      for (const llvm::MachineMemOperand *access : one.memoperands()) {
        if (!access->isStore() || access->getPseudoValue() == nullptr ||
            !access->getPseudoValue()->isStack() || !access->getSize().hasValue())
          continue;
        const auto known =
            std::ranges::find(passing.arguments, access->getOffset(), &Passage::offset);
        if (known != passing.arguments.end())
          known->by = code_.idOf(&one);
        else
          unnumbered.push_back({.by = code_.idOf(&one),
                                .offset = access->getOffset(),
                                .size = access->getSize().getValue().getKnownMinValue()});
      }
    }
    // The target may count a store's offset from elsewhere than the lowering did.
    if (std::ranges::any_of(passing.arguments, [](const Passage &one) { return one.reg == 0; }))
      return;
    std::ranges::sort(unnumbered, {}, &Passage::offset);
    llvm::append_range(passing.arguments, unnumbered);
  }

  void findWriters(std::vector<Passage> &passages, const Instruction &user) const {
    for (Passage &passage : passages)
      for (const Instruction &one : setUpOf(user))
        if (passage.reg != 0 && one.definesRegister(llvm::Register(passage.reg), nullptr)) {
          passage.by = code_.idOf(&one);
          break;
        }
  }

  void findReaders(std::vector<Passage> &passages, llvm::MachineBasicBlock::const_iterator from,
                   const llvm::MachineBasicBlock &block) const {
    for (Passage &passage : passages)
      for (auto one = from; passage.reg != 0 && one != block.end() && !one->isCall(); ++one) {
        if (!one->isDebugInstr() && one->readsRegister(llvm::Register(passage.reg), nullptr))
          passage.by = code_.idOf(&*one);
        if (passage.by || one->definesRegister(llvm::Register(passage.reg), nullptr))
          break;
      }
  }

  MachineShadow &code_;
  const llvm::MachineFunction &function_;
  const llvm::TargetInstrInfo &target_;
  Lowerings lowerings_;
};

} // namespace

std::vector<Passing> passingsOf(MachineShadow &code, Lowerings lowerings) {
  if (code.function().empty())
    return {};
  Reader reader(code, std::move(lowerings));
  std::vector<Passing> all = reader.calls();
  all.insert(all.begin(), reader.own());
  return all;
}

} // namespace cglens::record
