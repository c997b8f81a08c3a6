#include "engine/record/cfg/motion/sequence_cost.h"

#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

namespace cglens::record {
namespace {

using llvm::MachineInstr;
using llvm::Register;

class Timing {
public:
  Timing(const Substitution &substitution, const llvm::MachineTraceMetrics::Trace &metrics)
      : root_(*substitution.root), made_(substitution.made), metrics_(metrics),
        model_(metrics.TE.MTM.SchedModel), registers_(root_.getMF()->getRegInfo()) {}

  unsigned latencyOf(llvm::ArrayRef<MachineInstr *> sequence) const {
    unsigned sum = 0;
    for (const MachineInstr *one : sequence)
      sum += model_.computeInstrLatency(one);
    return sum;
  }

  unsigned newDepth() const {
    llvm::SmallDenseMap<Register, std::pair<const MachineInstr *, unsigned>> fresh;
    unsigned depth = 0;
    for (const MachineInstr *one : made_) {
      depth = 0;
      for (const llvm::MachineOperand &use : one->all_uses())
        if (const auto own = fresh.find(use.getReg()); own != fresh.end())
          depth =
              std::max(depth, own->second.second + between(*own->second.first, *one, use.getReg()));
        else if (use.getReg().isVirtual())
          depth = std::max(depth, arrivalOf(use.getReg(), *one));
      for (const llvm::MachineOperand &def : one->all_defs())
        if (def.getReg().isVirtual())
          fresh[def.getReg()] = {one, depth};
    }
    return depth;
  }

  /// That of the new root is the time until the old one's next user has the result.
  unsigned newLatency() const {
    const MachineInstr &last = *made_.back();
    unsigned longest = 0;
    for (const llvm::MachineOperand &def : last.all_defs()) {
      if (!def.getReg().isVirtual() || registers_.reg_empty(def.getReg()))
        continue;
      if (const auto user = std::next(registers_.reg_begin(def.getReg()));
          user != llvm::MachineRegisterInfo::reg_end())
        longest = std::max(longest, metrics_.isDepInTrace(root_, *user->getParent())
                                        ? between(last, *user->getParent(), def.getReg())
                                        : model_.computeInstrLatency(&last));
    }
    return latencyOf(made_.drop_back()) + longest;
  }

private:
  unsigned between(const MachineInstr &def, const MachineInstr &user, Register reg) const {
    return model_.computeOperandLatency(
        &def, static_cast<unsigned>(def.findRegisterDefOperandIdx(reg, nullptr)), &user,
        static_cast<unsigned>(user.findRegisterUseOperandIdx(reg, nullptr)));
  }

  unsigned arrivalOf(Register reg, const MachineInstr &user) const {
    const MachineInstr *def = registers_.getUniqueVRegDef(reg);
    const bool local = model_.getInstrInfo()->getMachineCombinerTraceStrategy() ==
                       llvm::MachineTraceStrategy::TS_Local;
    if (def == nullptr || (local && def->getParent() != root_.getParent()))
      return 0;
    return metrics_.getInstrCycles(*def).Depth + (willVanish(*def) ? 0 : between(*def, user, reg));
  }

  /// A copy takes no time if the coalescer could join its two sides.
  bool willVanish(const MachineInstr &def) const {
    if (!def.isCopy())
      return def.isTransient();
    const llvm::MachineOperand &from = def.getOperand(1);
    const llvm::TargetRegisterClass *to = registers_.getRegClass(def.getOperand(0).getReg());
    if (def.getOperand(0).getSubReg() != 0)
      return false;
    if (from.getReg().isPhysical())
      return from.getSubReg() == 0 && to->contains(from.getReg());
    const llvm::TargetRegisterClass *source = registers_.getRegClass(from.getReg());
    return from.getSubReg() != 0 ? registers_.getTargetRegisterInfo()->getMatchingSuperRegClass(
                                       source, to, from.getSubReg()) != nullptr
                                 : source->hasSuperClassEq(to) || source->hasSubClassEq(to);
  }

  const MachineInstr &root_;
  llvm::ArrayRef<MachineInstr *> made_;
  const llvm::MachineTraceMetrics::Trace &metrics_;
  const llvm::TargetSchedModel &model_;
  const llvm::MachineRegisterInfo &registers_;
};

} // namespace

void addCosts(trace::event::MotionCombine &step, const Substitution &substitution,
              const llvm::MachineTraceMetrics::Trace &metrics, bool withLatencies) {
  const Timing timing(substitution, metrics);
  MachineInstr &root = *substitution.root;
  trace::event::SequenceCost before{metrics.getInstrCycles(root).Depth};
  trace::event::SequenceCost after{timing.newDepth()};
  if (withLatencies) {
    const bool whole =
        root.getMF()->getSubtarget().getInstrInfo()->accumulateInstrSeqToRootLatency(root);
    before.latency = whole ? timing.latencyOf(substitution.former) : timing.latencyOf({&root});
    after.latency = whole ? timing.newLatency() : timing.latencyOf({substitution.made.back()});
  }
  step.before = before;
  step.after = after;
}

} // namespace cglens::record
