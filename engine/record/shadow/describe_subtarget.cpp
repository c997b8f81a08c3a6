#include "engine/record/shadow/describe_subtarget.h"

#include "engine/record/emission/instruction_printer.h"
#include "engine/record/flow/lanes.h"

#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

namespace cglens::record {
namespace {

trace::Register describeRegister(const llvm::TargetRegisterInfo &registers, llvm::MCRegister reg) {
  trace::Register result{.name = registers.getName(reg),
                         .units = unitsOf(reg, registers),
                         .constant = registers.isConstantPhysReg(reg)};
  for (const llvm::MCRegister whole : registers.superregs_inclusive(reg))
    if (const auto number = registers.getDwarfRegNum(whole, /*isEH=*/false); number >= 0) {
      // An upper part, such as ARM's S1 in D0, keeps its own name: the whole's would mean the
      // lower.
      const bool upper =
          whole != reg && registers.getSubRegIdxOffset(registers.getSubRegIndex(whole, reg)) != 0;
      result.dwarfRegister = trace::PhysicalRegister(
          upper ? reg.id()
                : llvm::MCRegister(registers.getLLVMRegNum(number, /*isEH=*/false).value_or(whole))
                      .id());
      break;
    }
  return result;
}

trace::SchedModel describeModel(const llvm::TargetSubtargetInfo &subtarget) {
  const llvm::MCSchedModel &model = subtarget.getSchedModel();
  trace::SchedModel result{model.IssueWidth, model.MicroOpBufferSize, model.LoadLatency,
                           model.InstrItineraries != nullptr};
  if (!model.hasInstrSchedModel())
    return result;
  for (unsigned index = 0; index < model.getNumProcResourceKinds(); ++index) {
    const llvm::MCProcResourceDesc &resource = *model.getProcResource(index);
    result.resources.push_back({resource.Name, resource.NumUnits, resource.BufferSize});
  }
  for (unsigned index = 0; index < model.NumSchedClasses; ++index) {
    const llvm::MCSchedClassDesc &description = *model.getSchedClassDesc(index);
    trace::SchedClass &schedClass = result.classes.emplace_back();
    if (!description.isValid() || description.isVariant())
      continue;
    schedClass.microOps = description.NumMicroOps;
    schedClass.latency = static_cast<std::uint32_t>(
        std::max(0, llvm::MCSchedModel::computeInstrLatency(subtarget, description)));
    for (const llvm::MCWriteProcResEntry &use :
         llvm::make_range(subtarget.getWriteProcResBegin(&description),
                          subtarget.getWriteProcResEnd(&description)))
      schedClass.uses.push_back({use.ProcResourceIdx, use.ReleaseAtCycle});
  }
  return result;
}

} // namespace

trace::Subtarget describeSubtarget(const llvm::TargetSubtargetInfo &subtarget) {
  const llvm::TargetRegisterInfo &registers = *subtarget.getRegisterInfo();
  trace::Subtarget result{.cpu = subtarget.getCPU().str(),
                          .features = subtarget.getFeatureString().str(),
                          .registers = {{.name = "noreg"}},
                          .subRegisters = {""},
                          .model = describeModel(subtarget),
                          .answersFlow = true};
  for (unsigned reg = 1; reg < registers.getNumRegs(); ++reg)
    result.registers.push_back(describeRegister(registers, reg));
  if (const auto printer = makePrinter(subtarget.getTargetLowering()->getTargetMachine()))
    for (unsigned reg = 1; reg < registers.getNumRegs(); ++reg)
      if (std::string name = assemblyNameOf(*printer, reg);
          !llvm::StringRef(result.registers[reg].name).contains_insensitive(name))
        result.registers[reg].assemblyName = std::move(name);
  for (const llvm::TargetRegisterClass *members : registers.regclasses())
    for (const unsigned reg : *members)
      result.registers[reg].bits = std::max(
          result.registers[reg].bits,
          static_cast<std::uint32_t>(registers.getRegSizeInBits(*members).getKnownMinValue()));
  for (unsigned index = 1; index < registers.getNumSubRegIndices(); ++index)
    result.subRegisters.emplace_back(registers.getSubRegIndexName(index));
  result.stackPointer = trace::PhysicalRegister(
      subtarget.getTargetLowering()->getStackPointerRegisterToSaveRestore().id());
  return result;
}

} // namespace cglens::record
