// All that differs between the versions of LLVM that the recorder is known to build with: 19
// and 22.
//
// A later LLVM is built as 22 is, but is not taken for it: its symbols, layouts and slots are
// checked (see probes/features.h), and whatever repeats a rule of LLVM's is left out.
//
// A probe whose symbol has merely gone needs nothing here: it turns off by itself.
#pragma once

#include <llvm/CodeGen/LiveRangeEdit.h>
#include <llvm/CodeGen/MIRPrinter.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineScheduler.h>
#include <llvm/CodeGen/SelectionDAGNodes.h>
#include <llvm/CodeGen/Spiller.h>
#include <llvm/CodeGen/TargetFrameLowering.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/VirtRegMap.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/LLVMRemarkStreamer.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/Support/PGOOptions.h>
#include <llvm/Support/ToolOutputFile.h>
#include <llvm/Target/TargetMachine.h>

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Analysis/RuntimeLibcallInfo.h>
#define CGLENS_BY_VERSION(current, former) current
#define CGLENS_CURRENTLY(...) __VA_ARGS__
#define CGLENS_FORMERLY(...)
#else
#include <llvm/Support/VirtualFileSystem.h>
#define CGLENS_BY_VERSION(current, former) former
#define CGLENS_CURRENTLY(...)
#define CGLENS_FORMERLY(...) __VA_ARGS__
#endif

// The parts of symbols that differ.
#define CGLENS_ALIASES CGLENS_BY_VERSION("PNS_14BatchAAResultsE", "PNS_9AAResultsE")
#define CGLENS_PHYSICAL_REGISTER CGLENS_BY_VERSION("NS_10MCRegisterE", "t")
#define CGLENS_SUCCESSOR_ITERATOR                                                                  \
  CGLENS_BY_VERSION("PPS0_", "N9__gnu_cxx17__normal_iteratorIPPS0_St6vectorIS3_SaIS3_EEEE")
#define CGLENS_REGISTER_MAP                                                                        \
  CGLENS_BY_VERSION("RNS_13SmallDenseMapINS_7SDValueENS_8RegisterELj16E",                          \
                    "RNS_8DenseMapINS_7SDValueENS_8RegisterE")                                     \
  "NS_12DenseMapInfoIS4_vEENS_6detail12DenseMapPairIS4_S5_EEEE"
#define CGLENS_DOMINATOR_UPDATER CGLENS_CURRENTLY("PNS_21MachineDomTreeUpdaterE")
#define CGLENS_GREEDY_THUNK CGLENS_BY_VERSION("_ZN", "_ZThn56_N")
#define CGLENS_SPILLER_NEEDS                                                                       \
  CGLENS_BY_VERSION("RKNS_7Spiller16RequiredAnalysesE", "RNS_19MachineFunctionPassE")              \
  "RNS_15MachineFunctionERNS_10VirtRegMapERNS_14VirtRegAuxInfoE" CGLENS_CURRENTLY(                 \
      "PNS_13LiveRegMatrixE")
#define CGLENS_VERIFIER_STREAM CGLENS_CURRENTLY("PNS_11raw_ostreamE")

namespace cglens::record::version {

inline constexpr bool IsKnown = LLVM_VERSION_MAJOR == 19 || LLVM_VERSION_MAJOR == 22;

using Reasons = llvm::GenericSchedulerBase;

#if LLVM_VERSION_MAJOR >= 22

using CodeGenerator = llvm::TargetMachine;
using PhysicalRegister = llvm::MCRegister;
using Allocation = llvm::User::AllocInfo;
using RemarksFile = llvm::LLVMRemarkFileHandle;
inline constexpr Reasons::CandReason WeakestReason = Reasons::FirstValid;

inline const llvm::Triple &asTriple(const llvm::Triple &triple) { return triple; }
inline bool isCostlyToCopy(const llvm::TargetRegisterClass &registers) {
  return registers.expensiveOrImpossibleToCopy();
}
inline unsigned bitsOf(llvm::SDNodeFlags flags) { return flags.Flags; }
inline std::size_t fragmentSize(const llvm::MCStreamer &streamer) {
  return streamer.getCurFragSize();
}
inline bool usedTheStack(llvm::Spiller &spiller, const llvm::LiveRangeEdit &) {
  return !spiller.getSpilledRegs().empty();
}
inline llvm::PGOOptions sampleProfile() { return {"", "", "", "", llvm::PGOOptions::SampleUse}; }

using HomesPass = llvm::VirtRegMapWrapperLegacy;
inline llvm::VirtRegMap &homesOf(HomesPass &pass) { return pass.getVRM(); }

inline void setPrinterOptions(llvm::MCTargetOptions &options, std::vector<std::string> flags,
                              std::optional<unsigned> variant) {
  options.InstPrinterOptions = std::move(flags);
  options.OutputAsmVariant = variant;
}

inline void addRuntimeLibrary(llvm::legacy::PassManager &passes, llvm::TargetMachine &target) {
  llvm::TargetOptions &options = target.Options;
  options.VerifyArgABICompliance = 0;
  passes.add(new llvm::RuntimeLibraryInfoWrapper(target.getTargetTriple(), options.ExceptionModel,
                                                 options.FloatABIType, options.EABIVersion,
                                                 options.MCOptions.ABIName, options.VecLib));
}

inline unsigned syntaxOf(const llvm::TargetMachine &target) {
  return target.Options.MCOptions.OutputAsmVariant.value_or(
      target.getMCAsmInfo()->getAssemblerDialect());
}
inline void applyOptions(llvm::MCInstPrinter &printer, const llvm::TargetMachine &target) {
  for (const std::string &option : target.Options.MCOptions.InstPrinterOptions)
    printer.applyTargetSpecificCLOption(option);
}
inline auto savePoints(const llvm::MachineFrameInfo &frame) {
  return llvm::make_first_range(frame.getSavePoints());
}
inline auto restorePoints(const llvm::MachineFrameInfo &frame) {
  return llvm::make_first_range(frame.getRestorePoints());
}
inline bool isScalable(const llvm::MachineFrameInfo &frame, int object) {
  return frame.hasScalableStackID(object);
}
/// From the stack pointer at the function's entry.
inline llvm::StackOffset offsetOf(const llvm::TargetFrameLowering &lowering,
                                  const llvm::MachineFunction &function, int object) {
  return lowering.getFrameIndexReferenceFromSP(function, object);
}
inline float weightScaleOf(const llvm::TargetRegisterClass &members,
                           const llvm::TargetRegisterInfo &registers) {
  return registers.getSpillWeightScaleFactor(&members);
}
inline bool isRematerialisable(const llvm::TargetInstrInfo &target,
                               const llvm::MachineInstr &instruction) {
  return target.isReMaterializable(instruction);
}
inline bool ranOutOfRegisters(const llvm::MachineFunction &function) {
  return function.getProperties().hasFailedRegAlloc();
}
inline auto flagsOf(llvm::Register reg, const llvm::MachineFunction &function) {
  return function.getSubtarget().getRegisterInfo()->getVRegFlagsOfReg(reg, function);
}
/// A target that keeps flags for its virtual registers has asked to hear of each new one.
inline bool hasRegisterFlags(const llvm::MachineFunction &function) {
  return !function.getRegInfo().TheDelegates.empty();
}
inline void writeMir(llvm::raw_ostream &out, const llvm::MachineModuleInfo &module,
                     const llvm::MachineFunction &function) {
  llvm::printMIR(out, module, function);
}
/// Verifies without aborting, and gives what the verifier has to say.
inline std::string verifierReport(const llvm::MachineFunction &function) {
  std::string report;
  llvm::raw_string_ostream out(report);
  function.verify(static_cast<llvm::Pass *>(nullptr), nullptr, &out, /*AbortOnError=*/false);
  return report;
}

#else

using CodeGenerator = llvm::LLVMTargetMachine;
using PhysicalRegister = llvm::MCPhysReg;
using Allocation = int; // Its probes are off.
using RemarksFile = std::unique_ptr<llvm::ToolOutputFile>;
inline constexpr auto WeakestReason = static_cast<Reasons::CandReason>(Reasons::NodeOrder + 1);

inline std::string asTriple(const llvm::Triple &triple) { return triple.str(); }
inline bool isCostlyToCopy(const llvm::TargetRegisterClass &registers) {
  return registers.getCopyCost() < 0;
}
inline std::uint16_t bitsOf(llvm::SDNodeFlags flags) {
  return static_cast<std::uint16_t>(flags.NoUnsignedWrap | flags.NoSignedWrap << 1 |
                                    flags.Exact << 2 | flags.Disjoint << 3 | flags.NonNeg << 4 |
                                    flags.NoNaNs << 5 | flags.NoFPExcept << 6);
}
inline std::size_t fragmentSize(const llvm::MCStreamer &) { return SIZE_MAX; }
inline bool usedTheStack(llvm::Spiller &, const llvm::LiveRangeEdit &edit) {
  return edit.VRM->getStackSlot(edit.VRM->getOriginal(edit.getReg())) !=
         llvm::VirtRegMap::NO_STACK_SLOT;
}
inline llvm::PGOOptions sampleProfile() {
  return {"", "", "", "", llvm::vfs::getRealFileSystem(), llvm::PGOOptions::SampleUse};
}

using HomesPass = llvm::VirtRegMap;
inline llvm::VirtRegMap &homesOf(HomesPass &pass) { return pass; }

inline void setPrinterOptions(llvm::MCTargetOptions &, const std::vector<std::string> &,
                              std::optional<unsigned>) {}
inline void addRuntimeLibrary(llvm::legacy::PassManager &, llvm::TargetMachine &) {}
inline unsigned syntaxOf(const llvm::TargetMachine &target) {
  return target.getMCAsmInfo()->getAssemblerDialect();
}
inline void applyOptions(llvm::MCInstPrinter &, const llvm::TargetMachine &) {}
inline llvm::ArrayRef<llvm::MachineBasicBlock *> savePoints(const llvm::MachineFrameInfo &frame) {
  return {&frame.Save, frame.Save != nullptr ? 1U : 0U};
}
inline llvm::ArrayRef<llvm::MachineBasicBlock *>
restorePoints(const llvm::MachineFrameInfo &frame) {
  return {&frame.Restore, frame.Restore != nullptr ? 1U : 0U};
}
inline bool isScalable(const llvm::MachineFrameInfo &frame, int object) {
  return frame.getStackID(object) == llvm::TargetStackID::ScalableVector;
}
inline llvm::StackOffset offsetOf(const llvm::TargetFrameLowering &lowering,
                                  const llvm::MachineFunction &function, int object) {
  return lowering.getFrameIndexReferenceFromSP(function, object);
}
inline float weightScaleOf(const llvm::TargetRegisterClass &, const llvm::TargetRegisterInfo &) {
  return 1;
}
inline bool isRematerialisable(const llvm::TargetInstrInfo &target,
                               const llvm::MachineInstr &instruction) {
  return target.isTriviallyReMaterializable(instruction);
}
inline bool ranOutOfRegisters(const llvm::MachineFunction &) { return false; } // It keeps no mark.
inline llvm::ArrayRef<llvm::StringRef> flagsOf(llvm::Register, const llvm::MachineFunction &) {
  return {};
}
inline bool hasRegisterFlags(const llvm::MachineFunction &) { return false; }
inline void writeMir(llvm::raw_ostream &out, const llvm::MachineModuleInfo &,
                     const llvm::MachineFunction &function) {
  llvm::printMIR(out, function);
}
inline std::string verifierReport(const llvm::MachineFunction &) { return {}; } // It only prints.

#endif

} // namespace cglens::record::version
