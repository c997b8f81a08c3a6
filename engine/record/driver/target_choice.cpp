#include "engine/record/driver/target_choice.h"

#include "engine/record/driver/bad_input.h"
#include "engine/record/llvm_version.h"
#include "engine/trace/unknown_name.h"

#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/CodeGen/LinkAllAsmWriterComponents.h>
#include <llvm/CodeGen/LinkAllCodegenComponents.h>
#include <llvm/InitializePasses.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/PGOOptions.h>
#include <llvm/TargetParser/AArch64TargetParser.h>
#include <llvm/TargetParser/Host.h>

// The build writes it, for the targets that are linked.
extern "C" void cglensInitializeTargets();

namespace cglens::record {
namespace {

void registerPasses() {
  for (const auto initialize :
       {llvm::initializeCore, llvm::initializeCodeGen, llvm::initializeScalarOpts,
        llvm::initializeVectorization, llvm::initializeTransformUtils,
        llvm::initializeLoopStrengthReducePass, llvm::initializeLowerIntrinsicsPass,
        llvm::initializePostInlineEntryExitInstrumenterPass,
        llvm::initializeUnreachableBlockElimLegacyPassPass,
        llvm::initializeConstantHoistingLegacyPassPass,
        llvm::initializeScalarizeMaskedMemIntrinLegacyPassPass,
        llvm::initializeExpandReductionsPass, llvm::initializeHardwareLoopsLegacyPass,
        llvm::initializeReplaceWithVeclibLegacyPass, llvm::initializeScavengerTestPass})
    initialize(*llvm::PassRegistry::getPassRegistry());
}

llvm::TargetOptions targetOptions(const LlcFlags &flags, const llvm::Triple &triple) {
  llvm::TargetOptions options = llvm::codegen::InitTargetOptionsFromCodeGenFlags(triple);
  if (options.XCOFFReadOnlyPointers && !(triple.isOSAIX() && options.DataSections))
    throw BadInput("-mxcoff-roptr needs an AIX target and -data-sections");
  options.BinutilsVersion = llvm::TargetMachine::parseBinutilsVersion(flags.binutils);

  llvm::MCTargetOptions &assembler = options.MCOptions;
  assembler.AsmVerbose = flags.verboseAsm;
  assembler.PreserveAsmComments = flags.keepComments;
  assembler.ShowMCEncoding = flags.showEncoding;
  version::setPrinterOptions(assembler, {flags.printerOptions.begin(), flags.printerOptions.end()},
                             flags.asmVariant.getNumOccurrences() > 0
                                 ? std::optional<unsigned>(flags.asmVariant)
                                 : std::nullopt);
  assembler.IASSearchPaths = {flags.includeFolders.begin(), flags.includeFolders.end()};
  assembler.SplitDwarfFile = flags.splitDwarfName;
  assembler.MCUseDwarfDirectory = llvm::MCTargetOptions::DefaultDwarfDirectory;
  if (flags.dwarfDirectory.getNumOccurrences() > 0)
    assembler.MCUseDwarfDirectory = flags.dwarfDirectory
                                        ? llvm::MCTargetOptions::EnableDwarfDirectory
                                        : llvm::MCTargetOptions::DisableDwarfDirectory;
  return options;
}

/// Lets -march overrule the triple's architecture.
const llvm::Target &lookUp(const std::string &architecture, llvm::Triple &triple) {
  std::string error;
  if (const llvm::Target *target = llvm::TargetRegistry::lookupTarget(architecture, triple, error))
    return *target;
  if (architecture.empty())
    throw BadInput(unknownName("target", triple.getArchName(), architectures()));
  std::vector<std::string> names;
  for (const llvm::Target &target : llvm::TargetRegistry::targets())
    names.emplace_back(target.getName());
  throw BadInput(unknownName("target", architecture, std::move(names)));
}

} // namespace

const LlcFlags &initializeLlvm() {
  static const llvm::codegen::RegisterCodeGenFlags CodeGenFlags;
  static LlcFlags flags; // LLVM's parser writes to it.
  cglensInitializeTargets();
  registerPasses();
  return flags;
}

std::vector<std::string> architectures() {
  std::vector<std::string> names;
  for (int number = 1; number <= llvm::Triple::LastArchType; ++number) {
    const llvm::StringRef name =
        llvm::Triple::getArchTypeName(static_cast<llvm::Triple::ArchType>(number));
    std::string error;
    if (llvm::TargetRegistry::lookupTarget(version::asPartTriple(llvm::Triple(name)), error) !=
        nullptr)
      names.push_back(name.str());
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> cpusOf(const llvm::Triple &triple) {
  const std::unique_ptr<llvm::MCSubtargetInfo> subtarget(
      targetFor(triple).createMCSubtargetInfo(version::asPartTriple(triple), "", ""));
  std::vector<std::string> names;
  for (const llvm::SubtargetSubTypeKV &cpu : subtarget->getAllProcessorDescriptions())
    names.emplace_back(cpu.Key);
  return names;
}

const llvm::Target &targetFor(const llvm::Triple &triple) {
  llvm::Triple copy = triple;
  return lookUp("", copy);
}

std::unique_ptr<llvm::TargetMachine> makeTargetMachine(const LlcFlags &flags,
                                                       llvm::StringRef moduleTriple) {
  llvm::Triple triple(flags.triple.empty() ? moduleTriple.str()
                                           : llvm::Triple::normalize(flags.triple));
  if (triple.getTriple().empty())
    triple.setTriple(llvm::sys::getDefaultTargetTriple());
  const llvm::Target &target = lookUp(llvm::codegen::getMArch(), triple);

  // llc would warn, and go on with a CPU that was not asked for.
  const std::string cpu = llvm::codegen::getCPUStr();
  if (!cpu.empty() && cpu != "generic")
    if (auto valid = cpusOf(triple); !llvm::is_contained(
            valid, triple.isAArch64() ? llvm::AArch64::resolveCPUAlias(cpu).str() : cpu))
      throw BadInput(unknownName(triple.getArchName().str() + " CPU", cpu, std::move(valid)));

  const auto level = llvm::CodeGenOpt::parseLevel(flags.level);
  if (!level)
    throw BadInput(std::string("unknown level -O") + flags.level.getValue() +
                   "; llc has -O0 to -O3");

  std::unique_ptr<llvm::TargetMachine> machine(target.createTargetMachine(
      version::asTriple(triple), cpu, llvm::codegen::getFeaturesStr(), targetOptions(flags, triple),
      llvm::codegen::getExplicitRelocModel(), llvm::codegen::getExplicitCodeModel(), *level));
  if (flags.profile == ProfileKind::SampleUse)
    machine->setPGOOption(version::sampleProfile());
  return machine;
}

} // namespace cglens::record
