#include "engine/record/registers/class_table.h"

#include "engine/record/llvm_version.h"

namespace cglens::record {

const std::string &ClassTable::nameOf(const llvm::TargetRegisterClass &members,
                                      const llvm::MachineFunction &function) {
  const auto [entry, isNew] = names_.try_emplace(&members);
  if (!isNew)
    return entry->second;
  const llvm::TargetRegisterInfo &registers = *function.getSubtarget().getRegisterInfo();
  trace::RegisterClass described{.name =
                                     llvm::StringRef(registers.getRegClassName(&members)).lower(),
                                 .weightScale = version::weightScaleOf(members, registers)};
  for (const llvm::MCPhysReg reg : members.getRawAllocationOrder(function))
    if (!function.getRegInfo().isReserved(reg))
      described.order.emplace_back(reg);
  entry->second = described.name;
  writer_.add(id_, std::move(described));
  return entry->second;
}

void ClassTable::read(const llvm::MachineFunction &function) {
  const llvm::MachineRegisterInfo &registers = function.getRegInfo();
  for (unsigned index = 0; registers.reservedRegsFrozen() && index < registers.getNumVirtRegs();
       ++index)
    if (const llvm::Register reg = llvm::Register::index2VirtReg(index);
        registers.getRegClassOrNull(reg) != nullptr && !registers.reg_nodbg_empty(reg))
      nameOf(*registers.getRegClass(reg), function);
}

} // namespace cglens::record
