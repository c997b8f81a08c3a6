// An optional pass that plants one fault of the kind that -plant names, which LLVM's verifier
// mostly accepts. -plant-in names the function, and -plant-seed chooses the place. It says what it
// did on standard error.
#include "tests/plugins/placement.h"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>

#include <map>
#include <random>

namespace cglens::test {
namespace values {

using Block = llvm::MachineBasicBlock;
using Instruction = llvm::MachineInstr;
using Operand = llvm::MachineOperand;

// NOLINTBEGIN(bugprone-throwing-static-initialization)
llvm::cl::opt<unsigned> seed("plant-seed");
llvm::cl::opt<std::string> functionName("plant-in");
// NOLINTEND(bugprone-throwing-static-initialization)

/// Lists every place where a kind of fault can go.
class Sites {
public:
  struct Site {
    Instruction *at = nullptr;
    std::function<void()> plant;
  };

  explicit Sites(llvm::MachineFunction &function)
      : function_(function), registers_(function.getRegInfo()),
        target_(*function.getSubtarget().getInstrInfo()),
        names_(*function.getSubtarget().getRegisterInfo()) {
    const std::map<std::string, void (Sites::*)(Instruction &)> kinds{
        {"operand", &Sites::wrongOperand}, {"swap", &Sites::swappedOperands},
        {"order", &Sites::reordering},     {"copy", &Sites::lostCopy},
        {"slot", &Sites::wrongSlot},       {"flags", &Sites::clobberedFlags},
        {"debug", &Sites::staleValue},     {"phi", &Sites::swappedPaths}};
    for (Block &block : function)
      for (Instruction &instruction : block)
        if (instruction.isDebugValueLike() == (what == "debug") &&
            !instruction.getFlag(Instruction::FrameSetup) &&
            !instruction.getFlag(Instruction::FrameDestroy))
          (this->*kinds.at(what))(instruction);
  }

  std::vector<Site> all;

private:
  bool isPlain(const Operand &operand) const {
    return operand.isReg() && operand.getReg().isValid() && !operand.isImplicit() &&
           !operand.isUndef() && operand.getSubReg() == 0 &&
           (operand.getReg().isVirtual() || !registers_.isReserved(operand.getReg()));
  }
  bool isFreeUse(const Operand &operand) const {
    return isPlain(operand) && operand.isUse() && (!operand.isTied() || registers_.isSSA());
  }
  const llvm::TargetRegisterClass *classOf(llvm::Register reg) const {
    return reg.isVirtual() ? registers_.getRegClass(reg) : names_.getMinimalPhysRegClass(reg);
  }
  bool fits(llvm::Register one, llvm::Register other) const {
    return one != other && one.isVirtual() == other.isVirtual() &&
           (one.isVirtual()
                ? classOf(other)->hasSubClassEq(classOf(one))
                : names_.getRegSizeInBits(*classOf(one)) ==
                          names_.getRegSizeInBits(*classOf(other)) &&
                      names_.getCommonSubClass(
                          names_.getLargestLegalSuperClass(classOf(one), function_),
                          names_.getLargestLegalSuperClass(classOf(other), function_)) != nullptr);
  }

  /// The register of its kind that was written last before the instruction, since any call.
  llvm::Register neighbourOf(const Operand &operand) const {
    const Instruction &user = *operand.getParent();
    for (auto earlier = std::next(user.getReverseIterator());
         earlier != user.getParent()->instr_rend() && !earlier->isCall(); ++earlier)
      for (const Operand &result : earlier->all_defs())
        if (isPlain(result) && !result.isDead() && fits(result.getReg(), operand.getReg()))
          return result.getReg();
    return {};
  }

  void wrongOperand(Instruction &user) {
    for (Operand &operand : user.explicit_uses())
      if (isFreeUse(operand) && !user.isPHI())
        if (const llvm::Register other = neighbourOf(operand))
          all.push_back({&user, [&operand, other] { operand.setReg(other); }});
  }

  void swappedOperands(Instruction &user) {
    for (Operand &one : user.explicit_uses())
      for (Operand &other : user.explicit_uses())
        if (&one < &other && isFreeUse(one) && isFreeUse(other) && !user.isPHI() &&
            fits(one.getReg(), other.getReg()) && fits(other.getReg(), one.getReg()))
          all.push_back({&user, [&one, &other] {
                           const llvm::Register first = one.getReg();
                           one.setReg(other.getReg());
                           other.setReg(first);
                         }});
  }

  void swappedPaths(Instruction &phi) {
    if (phi.isPHI() && phi.getNumOperands() >= 5)
      all.push_back({&phi, [&phi] {
                       Block *first = phi.getOperand(2).getMBB();
                       phi.getOperand(2).setMBB(phi.getOperand(4).getMBB());
                       phi.getOperand(4).setMBB(first);
                     }});
  }

  // It goes above the nearest instruction that it must follow, unless it reads that one's result.
  void reordering(Instruction &later) {
    const auto isMovable = [](const Instruction &one) {
      return !one.isPHI() && !one.isTerminator() && !one.isCall() && !one.isPosition() &&
             !one.hasUnmodeledSideEffects();
    };
    for (Instruction *earlier = later.getPrevNode();
         earlier != nullptr && isMovable(later) && isMovable(*earlier);
         earlier = earlier->getPrevNode()) {
      if (earlier->isDebugInstr())
        continue;
      bool depends =
          later.mayAlias(static_cast<llvm::AAResults *>(nullptr), *earlier, /*UseTBAA=*/false);
      depends |= later.hasOrderedMemoryRef() && earlier->hasOrderedMemoryRef();
      for (const Operand &result : later.all_defs())
        depends |= earlier->readsRegister(result.getReg(), &names_) ||
                   (!result.isDead() && earlier->modifiesRegister(result.getReg(), &names_));
      for (const Operand &use : later.all_uses())
        if (use.getReg().isValid() && earlier->modifiesRegister(use.getReg(), &names_)) {
          if (registers_.isSSA() || !earlier->readsRegister(use.getReg(), &names_))
            return;
          depends = true;
        }
      if (depends)
        return all.push_back({&later, [&later, earlier] { later.moveBefore(earlier); }});
    }
  }

  void lostCopy(Instruction &copy) {
    if (!registers_.isSSA() && target_.isCopyInstr(copy) && !copy.isIdentityCopy())
      all.push_back({&copy, [&copy] { copy.eraseFromParent(); }});
  }

  // The memory operand stays as it was, as it would after such a slip.
  void wrongSlot(Instruction &access) {
    const llvm::MachineFrameInfo &frame = function_.getFrameInfo();
    for (Operand &operand : access.operands())
      if (operand.isFI() && frame.isSpillSlotObjectIndex(operand.getIndex()))
        for (int other = 0; other < frame.getObjectIndexEnd(); ++other)
          if (other != operand.getIndex() && frame.isSpillSlotObjectIndex(other) &&
              !frame.isDeadObjectIndex(other) &&
              frame.getObjectSize(other) == frame.getObjectSize(operand.getIndex()))
            all.push_back({&access, [&operand, other] { operand.setIndex(other); }});
  }

  unsigned opcodeNamed(llvm::StringRef name) const {
    for (unsigned opcode = 0; opcode < target_.getNumOpcodes(); ++opcode)
      if (target_.getName(opcode) == name)
        return opcode;
    return 0;
  }
  llvm::Register registerNamed(llvm::StringRef name) const {
    for (unsigned reg = 1; reg < names_.getNumRegs(); ++reg)
      if (names_.getName(reg) == name)
        return reg;
    return {};
  }

  // A comparison of the stack pointer comes between the flags and their reader.
  void clobberedFlags(Instruction &reader) {
    for (const Operand &use : reader.implicit_operands()) {
      const llvm::StringRef name = use.isReg() && use.isUse() && use.getReg().isPhysical()
                                       ? names_.getName(use.getReg())
                                       : "";
      if (name == "EFLAGS" || name == "NZCV")
        all.push_back({&reader, [this, &reader, isX86 = name == "EFLAGS"] {
                         Block &block = *reader.getParent();
                         const Block::iterator before = reader.isTerminator()
                                                            ? block.getFirstTerminator()
                                                            : Block::iterator(reader);
                         if (isX86)
                           BuildMI(block, before, {}, target_.get(opcodeNamed("TEST64rr")))
                               .addReg(registerNamed("RSP"))
                               .addReg(registerNamed("RSP"));
                         else
                           BuildMI(block, before, {}, target_.get(opcodeNamed("SUBSXri")),
                                   registerNamed("XZR"))
                               .addReg(registerNamed("SP"))
                               .addImm(0)
                               .addImm(0);
                       }});
    }
  }

  // It names another register or instruction, or is left behind where its register is written anew.
  void staleValue(Instruction &value) {
    for (Operand &operand : value.debug_operands()) {
      if (operand.isDbgInstrRef())
        for (const Instruction *earlier = value.getPrevNode(); earlier != nullptr;
             earlier = earlier->getPrevNode())
          if (const unsigned number = earlier->peekDebugInstrNum();
              number != 0 && number != operand.getInstrRefInstrIndex() &&
              earlier->getNumOperands() > 0 && isPlain(earlier->getOperand(0)) &&
              earlier->getOperand(0).isDef())
            return all.push_back(
                {&value, [&operand, number] { operand.ChangeToDbgInstrRef(number, 0); }});
      if (!isPlain(operand) || value.isDebugEntryValue())
        continue;
      if (const llvm::Register other = neighbourOf(operand))
        all.push_back({&value, [&operand, other] { operand.setReg(other); }});
      for (Instruction *later = value.getNextNode(); later != nullptr && !later->isTerminator();
           later = later->getNextNode())
        if (later->modifiesRegister(operand.getReg(), &names_)) {
          all.push_back({&value, [&value, later] {
                           later->getParent()->insertAfter(later, value.removeFromParent());
                         }});
          break;
        }
    }
  }

  llvm::MachineFunction &function_;
  llvm::MachineRegisterInfo &registers_;
  const llvm::TargetInstrInfo &target_;
  const llvm::TargetRegisterInfo &names_;
};

struct ValuePlanter : llvm::MachineFunctionPass {
  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM looks for it.
  ValuePlanter() : MachineFunctionPass(ID) {}

  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    if (skipFunction(function.getFunction()) || function.getName() != functionName)
      return false;
    const Sites sites(function);
    if (sites.all.empty())
      return false;
    const Sites::Site &site = sites.all[std::mt19937(seed)() % sites.all.size()];
    llvm::errs() << "planted " << what << " at " << *site.at;
    Block &block = *site.at->getParent();
    site.plant();
    for (Block &any : function)
      for (Instruction &instruction : any)
        if (&any == &block || function.getRegInfo().getNumVirtRegs() > 0)
          instruction.clearKillInfo();
    return true;
  }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const llvm::RegisterPass<ValuePlanter> Registration("value-planter", "Plant a wrong value");

} // namespace values
} // namespace cglens::test
