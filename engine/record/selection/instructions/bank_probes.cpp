// GlobalISel's choice of a register bank for each operand.
#include "engine/record/probes/dynamic_class.h"
#include "engine/record/probes/features.h"
#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"
#include "engine/record/selection/instructions/spans.h"

#include <llvm/CodeGen/GlobalISel/RegBankSelect.h>

#if LLVM_VERSION_MAJOR >= 22
namespace cglens::record {
namespace {

using llvm::MachineInstr;
using llvm::RegBankSelect;
using Mapping = llvm::RegisterBankInfo::InstructionMapping;
using Mappings = llvm::RegisterBankInfo::InstructionMappings;

/// In greedy mode, those of the instruction whose turn it is.
struct Candidates {
  Mappings mappings;
};

RegBankSelect *choosing() {
  return Recording::editing() != nullptr && isOn(Feature::GenericSteps)
             ? ifKindOf<RegBankSelect>(Recording::active()->runningPass())
             : nullptr;
}

trace::BankMapping describe(const Mapping &mapping) {
  trace::BankMapping result{.cost = mapping.getCost()};
  for (unsigned index = 0; index < mapping.getNumOperands(); ++index) {
    std::string &banks = result.banks.emplace_back();
    if (const auto &value = mapping.getOperandMapping(index); value.isValid())
      for (const llvm::RegisterBankInfo::PartialMapping &part : value)
        banks += (banks.empty() ? "" : "+") + llvm::StringRef(part.RegBank->getName()).lower();
  }
  return result;
}

/// LLVM stops adding up a mapping once it is dearer than the best, so it is asked again.
double totalOf(RegBankSelect &pass, MachineInstr &instruction, const Mapping &mapping) {
  llvm::SmallVector<RegBankSelect::RepairingPlacement, 4> repairs;
  const auto impossible = RegBankSelect::MappingCost::ImpossibleCost();
  const auto cost = pass.computeMapping(instruction, mapping, repairs, &impossible);
  if (cost == impossible || cost.isSaturated())
    return -1;
  return static_cast<double>(cost.LocalCost) +
         static_cast<double>(cost.NonLocalCost) /
             static_cast<double>(std::max<std::uint64_t>(cost.LocalFreq, 1));
}

} // namespace

CGLENS_PROBE(listMappings,
             "_ZNK4llvm16RegisterBankInfo24getInstrPossibleMappingsERKNS_12MachineInstrE", Mappings,
             const void *banks, const MachineInstr *instruction) {
  Mappings all = listMappings(banks, instruction);
  if (choosing() != nullptr)
    Recording::state<Candidates>()->mappings = all;
  return all;
}

// The first thing that is done with the chosen mapping, before any copy repairs an operand.
CGLENS_PROBE(applyMapping,
             "_ZN4llvm16RegisterBankInfo14OperandsMapperC1ERNS_12MachineInstrERKNS0_"
             "18InstructionMappingERNS_19MachineRegisterInfoE",
             void, void *mapper, MachineInstr *instruction, const Mapping *chosen,
             void *registers) {
  RegBankSelect *pass = choosing();
  if (Spans *spans = pass != nullptr ? Spans::active() : nullptr) {
    auto &step = spans->openOn<trace::event::GiselBank>(*instruction);
    for (const Mapping *mapping : std::exchange(Recording::state<Candidates>()->mappings, {})) {
      trace::BankMapping &one = step.mappings.emplace_back(describe(*mapping));
      one.total = totalOf(*pass, *instruction, *mapping);
      one.chosen = mapping == chosen;
    }
    if (step.mappings.empty())
      step.mappings.emplace_back(describe(*chosen)).chosen = true;
    spans->touchWithOperands(*instruction);
  }
  applyMapping(mapper, instruction, chosen, registers);
}

} // namespace cglens::record
#endif
