// All that differs between the versions of LLVM that the recorder is known to build with: 19 to 22.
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
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/LLVMRemarkStreamer.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/Support/PGOOptions.h>
#include <llvm/Support/ToolOutputFile.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Target/TargetMachine.h>

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Analysis/RuntimeLibcallInfo.h>
#endif

// CGLENS_SINCE(21, words) gives the words from LLVM 21 on, and CGLENS_BEFORE(21, words) until then.
#define CGLENS_SINCE(major, ...) CGLENS_HAS_##major(CGLENS_KEEP, CGLENS_DROP)(__VA_ARGS__)
#define CGLENS_BEFORE(major, ...) CGLENS_HAS_##major(CGLENS_DROP, CGLENS_KEEP)(__VA_ARGS__)
#define CGLENS_BY_VERSION(major, since, before) CGLENS_HAS_##major(since, before)
#define CGLENS_KEEP(...) __VA_ARGS__
#define CGLENS_DROP(...)
#if LLVM_VERSION_MAJOR >= 20
#define CGLENS_HAS_20(yes, no) yes
#else
#define CGLENS_HAS_20(yes, no) no
#endif
#if LLVM_VERSION_MAJOR >= 21
#define CGLENS_HAS_21(yes, no) yes
#else
#define CGLENS_HAS_21(yes, no) no
#endif
#if LLVM_VERSION_MAJOR >= 22
#define CGLENS_HAS_22(yes, no) yes
#else
#define CGLENS_HAS_22(yes, no) no
#endif

// The parts of symbols that differ.
#define CGLENS_ALIASES CGLENS_BY_VERSION(20, "PNS_14BatchAAResultsE", "PNS_9AAResultsE")
#define CGLENS_PHYSICAL_REGISTER CGLENS_BY_VERSION(20, "NS_10MCRegisterE", "t")
#define CGLENS_SUCCESSOR_ITERATOR                                                                  \
  CGLENS_BY_VERSION(20, "PPS0_", "N9__gnu_cxx17__normal_iteratorIPPS0_St6vectorIS3_SaIS3_EEEE")
#define CGLENS_REGISTER_MAP                                                                        \
  CGLENS_BY_VERSION(20, "RNS_13SmallDenseMapINS_7SDValueENS_8RegisterELj16E",                      \
                    "RNS_8DenseMapINS_7SDValueENS_8RegisterE")                                     \
  "NS_12DenseMapInfoIS4_vEENS_6detail12DenseMapPairIS4_S5_EEEE"
#define CGLENS_DOMINATOR_UPDATER CGLENS_SINCE(20, "PNS_21MachineDomTreeUpdaterE")
#define CGLENS_GREEDY_THUNK CGLENS_BY_VERSION(21, "_ZN", "_ZThn56_N")
#define CGLENS_SPILLER_NEEDS                                                                       \
  CGLENS_BY_VERSION(20, "RKNS_7Spiller16RequiredAnalysesE", "RNS_19MachineFunctionPassE")          \
  "RNS_15MachineFunctionERNS_10VirtRegMapERNS_14VirtRegAuxInfoE" CGLENS_SINCE(                     \
      21, "PNS_13LiveRegMatrixE")
#if LLVM_ENABLE_ABI_BREAKING_CHECKS // A list of IR instructions then knows its own end.
#define CGLENS_IR_LIST_OPTIONS "Lb1ELb0EvLb1E"
#else
#define CGLENS_IR_LIST_OPTIONS "Lb0ELb0EvLb1E"
#endif
#define CGLENS_ALLOCATION CGLENS_SINCE(20, "NS_4User9AllocInfoE")
#define CGLENS_VERIFIER_STREAM CGLENS_SINCE(20, "PNS_11raw_ostreamE")

// Each of these leaves some parameter unused in some version.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

namespace cglens::record::version {

inline constexpr bool IsKnown = LLVM_VERSION_MAJOR <= 22;

using Reasons = llvm::GenericSchedulerBase;
using CodeGenerator = CGLENS_BY_VERSION(20, llvm::TargetMachine, llvm::LLVMTargetMachine);
using PhysicalRegister = CGLENS_BY_VERSION(20, llvm::MCRegister, llvm::MCPhysReg);
using HomesPass = CGLENS_BY_VERSION(20, llvm::VirtRegMapWrapperLegacy, llvm::VirtRegMap);
using RemarksFile = CGLENS_BY_VERSION(22, llvm::LLVMRemarkFileHandle,
                                      std::unique_ptr<llvm::ToolOutputFile>);
inline constexpr auto WeakestReason = static_cast<Reasons::CandReason>(
    CGLENS_BY_VERSION(21, Reasons::FirstValid, Reasons::NodeOrder + 1));

/// It is a DiagnosticInfoWithLocationBase.
inline bool hasLocation(const llvm::DiagnosticInfo &info) {
  CGLENS_SINCE(
      20, if (llvm::isa<llvm::DiagnosticInfoGenericWithLoc, llvm::DiagnosticInfoRegAllocFailure>(
                  info)) return true;)
  CGLENS_SINCE(22, if (llvm::isa<llvm::DiagnosticInfoLegalizationFailure>(info)) return true;)
  return llvm::isa<llvm::DiagnosticInfoUnsupported, llvm::DiagnosticInfoResourceLimit,
                   llvm::DiagnosticInfoOptimizationBase>(info);
}

inline auto asTriple(const llvm::Triple &triple) {
  return CGLENS_BY_VERSION(21, triple, triple.str());
}
/// For the functions of llvm::Target that make parts of its assembler, and for finding one.
inline auto asPartTriple(const llvm::Triple &triple) {
  return CGLENS_BY_VERSION(22, triple, triple.str());
}

inline bool isCostlyToCopy(const llvm::TargetRegisterClass &registers) {
  return CGLENS_BY_VERSION(22, registers.expensiveOrImpossibleToCopy(),
                           registers.getCopyCost() < 0);
}

inline unsigned bitsOf(llvm::SDNodeFlags flags) {
  return CGLENS_BY_VERSION(20, flags.Flags,
                           flags.NoUnsignedWrap | flags.NoSignedWrap << 1 | flags.Exact << 2 |
                               flags.Disjoint << 3 | flags.NonNeg << 4 | flags.NoNaNs << 5 |
                               flags.NoFPExcept << 6);
}

inline std::size_t fragmentSize(const llvm::MCStreamer &streamer) {
  return CGLENS_BY_VERSION(22, streamer.getCurFragSize(), SIZE_MAX);
}

inline bool usedTheStack(llvm::Spiller &spiller, const llvm::LiveRangeEdit &edit) {
  return CGLENS_BY_VERSION(20, !spiller.getSpilledRegs().empty(),
                           edit.VRM->getStackSlot(edit.VRM->getOriginal(edit.getReg())) !=
                               llvm::VirtRegMap::NO_STACK_SLOT);
}

inline llvm::PGOOptions sampleProfile() {
  return {"", "", "", "",
          CGLENS_BEFORE(22, llvm::vfs::getRealFileSystem(), ) llvm::PGOOptions::SampleUse};
}

inline llvm::VirtRegMap &homesOf(HomesPass &pass) {
  return CGLENS_BY_VERSION(20, pass.getVRM(), pass);
}

inline void setPrinterOptions(llvm::MCTargetOptions &options, const std::vector<std::string> &flags,
                              std::optional<unsigned> variant) {
  CGLENS_SINCE(21, options.InstPrinterOptions = flags;)
  CGLENS_SINCE(20, options.OutputAsmVariant = variant;)
}

inline void addRuntimeLibrary(llvm::legacy::PassManager &passes, llvm::TargetMachine &target) {
#if LLVM_VERSION_MAJOR >= 22
  const llvm::TargetOptions &options = target.Options;
  passes.add(new llvm::RuntimeLibraryInfoWrapper(target.getTargetTriple(), options.ExceptionModel,
                                                 options.FloatABIType, options.EABIVersion,
                                                 options.MCOptions.ABIName, options.VecLib));
#endif
}

inline unsigned syntaxOf(const llvm::TargetMachine &target) {
  const unsigned usual = target.getMCAsmInfo()->getAssemblerDialect();
  return CGLENS_BY_VERSION(20, target.Options.MCOptions.OutputAsmVariant.value_or(usual), usual);
}

inline void applyOptions(llvm::MCInstPrinter &printer, const llvm::TargetMachine &target) {
#if LLVM_VERSION_MAJOR >= 21
  for (const std::string &option : target.Options.MCOptions.InstPrinterOptions)
    printer.applyTargetSpecificCLOption(option);
#endif
}

#if LLVM_VERSION_MAJOR >= 22
inline auto savePoints(const llvm::MachineFrameInfo &frame) {
  return llvm::make_first_range(frame.getSavePoints());
}
inline auto restorePoints(const llvm::MachineFrameInfo &frame) {
  return llvm::make_first_range(frame.getRestorePoints());
}
#else
inline llvm::ArrayRef<llvm::MachineBasicBlock *> savePoints(const llvm::MachineFrameInfo &frame) {
  return {&frame.Save, frame.Save != nullptr ? 1U : 0U};
}
inline llvm::ArrayRef<llvm::MachineBasicBlock *>
restorePoints(const llvm::MachineFrameInfo &frame) {
  return {&frame.Restore, frame.Restore != nullptr ? 1U : 0U};
}
#endif

inline bool isScalable(const llvm::MachineFrameInfo &frame, int object) {
  return CGLENS_BY_VERSION(22, frame.hasScalableStackID(object),
                           frame.getStackID(object) == llvm::TargetStackID::ScalableVector);
}

/// From the stack pointer at the function's entry.
inline llvm::StackOffset offsetOf(const llvm::TargetFrameLowering &lowering,
                                  const llvm::MachineFunction &function, int object) {
  return lowering.getFrameIndexReferenceFromSP(function, object);
}

inline float weightScaleOf(const llvm::TargetRegisterClass &members,
                           const llvm::TargetRegisterInfo &registers) {
  return CGLENS_BY_VERSION(21, registers.getSpillWeightScaleFactor(&members), 1);
}

inline bool isRematerialisable(const llvm::TargetInstrInfo &target,
                               const llvm::MachineInstr &instruction) {
  return target.CGLENS_BY_VERSION(22, isReMaterializable, isTriviallyReMaterializable)(instruction);
}

/// LLVM 19 keeps no mark of that.
inline bool ranOutOfRegisters(const llvm::MachineFunction &function) {
  return CGLENS_BY_VERSION(20,
                           function.getProperties().hasProperty(
                               llvm::MachineFunctionProperties::Property::FailedRegAlloc),
                           false);
}

inline auto flagsOf(llvm::Register reg, const llvm::MachineFunction &function) {
  return CGLENS_BY_VERSION(
      20, function.getSubtarget().getRegisterInfo()->getVRegFlagsOfReg(reg, function),
      llvm::ArrayRef<llvm::StringRef>());
}

/// A target that keeps flags for its virtual registers has asked to hear of each new one.
inline bool hasRegisterFlags(const llvm::MachineFunction &function) {
  return LLVM_VERSION_MAJOR >= 20 && !function.getRegInfo().TheDelegates.empty();
}

inline void writeMir(llvm::raw_ostream &out, const llvm::MachineModuleInfo &module,
                     const llvm::MachineFunction &function) {
  llvm::printMIR(out, CGLENS_SINCE(20, module, ) function);
}

/// Verifies without aborting, and gives what the verifier has to say. LLVM 19 only prints it.
inline std::string verifierReport(const llvm::MachineFunction &function) {
  std::string report;
#if LLVM_VERSION_MAJOR >= 20
  llvm::raw_string_ostream out(report);
  function.verify(static_cast<llvm::Pass *>(nullptr), nullptr, &out, /*AbortOnError=*/false);
#endif
  return report;
}

} // namespace cglens::record::version

#pragma GCC diagnostic pop
