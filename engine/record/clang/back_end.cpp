#include "engine/record/clang/back_end.h"

#include "engine/record/clang/clang_process.h"
#include "engine/record/clang/clang_version.h"
#include "engine/record/driver/bad_input.h"
#include "engine/record/driver/llc_flags.h"
#include "engine/record/driver/target_choice.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticBuffer.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Frontend/Driver/CodeGenOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Transforms/ObjCARC.h>

#include <fmt/format.h>
#include <utility>

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

// Clang calls each extension that its LLVM was built with, such as Polly. They only add passes that
// have run by the time that the recorder has the code.
#define HANDLE_EXTENSION(name)                                                                     \
  llvm::PassPluginLibraryInfo get##name##PluginInfo() {                                            \
    return {LLVM_PLUGIN_API_VERSION, #name, "", [](llvm::PassBuilder &) {}};                       \
  }
#include <llvm/Support/Extension.def>

namespace cglens::record {
namespace {

struct Clang {
  clang::TextDiagnosticBuffer said;
  clang::CompilerInstance instance;

  void requireNoError() const {
    if (said.err_begin() != said.err_end())
      throw BadInput("clang's back end refuses its flags: " + said.err_begin()->second);
  }
};

std::shared_ptr<Clang> readLine(const std::vector<std::string> &cc1) {
  auto clang = std::make_shared<Clang>();
  clang::CompilerInstance &instance = clang->instance;
#if LLVM_VERSION_MAJOR >= 22
  instance.setVirtualFileSystem(llvm::vfs::getRealFileSystem());
  instance.createDiagnostics(&clang->said, /*ShouldOwnClient=*/false);
#else
  instance.createDiagnostics(CGLENS_SINCE(20, *llvm::vfs::getRealFileSystem(), ) & clang->said,
                             /*ShouldOwnClient=*/false);
#endif
  static const std::string Program = ClangProcess::program(); // CodeView names it.
  std::vector<const char *> words(cc1.size());
  std::ranges::transform(cc1, words.begin(), &std::string::c_str);
  // Making the target settles its features, as the front end has done.
  if (clang::CompilerInvocation::CreateFromArgs(instance.getInvocation(), words,
                                                instance.getDiagnostics(), Program.c_str()))
    instance.createTarget();
  clang->requireNoError();

  clang::CodeGenOptions &options = instance.getCodeGenOpts();
  options.PassPlugins.clear();
  for (std::string *file : {&options.StackUsageOutput, &options.AsSecureLogFile,
                            &options.ThinLTOIndexFile, &options.DIBugsReportFilePath})
    file->clear();
  options.TimePasses = options.VerifyModule = 0;
  options.DisableLLVMPasses = 1;
  options.DisableFree = 1; // So the target outlives the call that makes it.
  return clang;
}

/// Clang's back-end entry is run on an empty module, and the target that it makes is kept.
std::unique_ptr<llvm::TargetMachine> targetOf(Clang &clang, const llvm::Triple &triple) {
  static llvm::Target::TargetMachineCtorTy make = nullptr;
  static llvm::TargetMachine *made = nullptr;
  auto &target = const_cast<llvm::Target &>(targetFor(triple));
  make = std::exchange(target.TargetMachineCtorFn,
                       [](const auto &which, const auto &forTriple, llvm::StringRef cpu,
                          llvm::StringRef features, const auto &options, auto relocation,
                          auto model, auto level, bool jit) -> llvm::TargetMachine * {
                         return made = make(which, forTriple, cpu, features, options, relocation,
                                            model, level, jit);
                       });
  llvm::LLVMContext context;
  llvm::Module empty("", context);
  empty.setTargetTriple(version::asTriple(triple));
  clang::CompilerInstance &instance = clang.instance;
  const llvm::StringRef layout = instance.getTarget().getDataLayoutString();
#if LLVM_VERSION_MAJOR >= 20
  emitBackendOutput(instance, instance.getCodeGenOpts(), layout, &empty, clang::Backend_EmitNothing,
                    llvm::vfs::getRealFileSystem(), nullptr);
#else
  EmitBackendOutput(instance.getDiagnostics(), instance.getHeaderSearchOpts(),
                    instance.getCodeGenOpts(), instance.getTargetOpts(), instance.getLangOpts(),
                    layout, &empty, clang::Backend_EmitNothing, llvm::vfs::getRealFileSystem(),
                    nullptr);
#endif
  target.TargetMachineCtorFn = make;
  clang.requireNoError();
  if (made == nullptr)
    throw BadInput("clang makes no code generator for " + triple.str());
  return std::unique_ptr<llvm::TargetMachine>(made);
}

std::vector<std::string> llcFlagsOf(const clang::CompilerInstance &instance) {
  const clang::CodeGenOptions &code = instance.getCodeGenOpts();
  const clang::TargetOptions &target = instance.getTargetOpts();
  constexpr std::array Relocations{"static", "pic", "dynamic-no-pic", "ropi", "rwpi", "ropi-rwpi"};
  std::vector<std::string> flags;
  const auto add = [&](const char *flag, const std::string &value) {
    if (!value.empty() && value != "default")
      flags.push_back(flag + value);
  };
  add("-O", std::to_string(code.OptimizationLevel));
  add("-mcpu=", target.CPU);
  add("-mattr=", llvm::join(target.Features, ","));
  add("-target-abi=", target.ABI);
  add("-float-abi=", code.FloatABI == "softfp" ? "soft" : code.FloatABI);
  add("-relocation-model=", Relocations.at(code.RelocationModel));
  add("-code-model=", code.CodeModel);
  for (const auto &[flag, number] : {std::pair{"-large-data-threshold=", code.LargeDataThreshold},
                                     {"-align-loops=", code.LoopAlignment}})
    add(flag, number != 0 ? std::to_string(number) : "");
  for (const auto &[flag, on] :
       {std::pair{"-function-sections", code.FunctionSections != 0},
        {"-data-sections", code.DataSections != 0},
        {"-emulated-tls", code.EmulatedTLS != 0},
        {"-enable-tlsdesc", code.EnableTLSDESC != 0},
        {"-emit-call-site-info", code.EmitCallSiteInfo != 0},
        {"-basic-block-sections=all", code.BBSections == "all"},
        {"-split-machine-functions", code.SplitMachineFunctions != 0},
        {"-fp-contract=fast",
         instance.getLangOpts().getDefaultFPContractMode() == clang::LangOptions::FPM_Fast},
        {"-filetype=obj", instance.getFrontendOpts().ProgramAction == clang::frontend::EmitObj}})
    if (on)
      flags.emplace_back(flag);

  const std::vector<std::string> &plugins = instance.getFrontendOpts().Plugins;
  for (const std::string &plugin : plugins)
    add("-load=", plugin);
  // Clang has accepted them all. One that is unknown here is for an extension, or is a plugin's.
  for (const LlcFlag &flag : splitLlcFlags(instance.getFrontendOpts().LLVMArgs))
    if (flag.option != nullptr || !plugins.empty())
      flags.push_back(flag.word);
  return flags;
}

} // namespace

ClangBackEnd clangBackEndFor(const std::vector<std::string> &cc1) {
  const std::shared_ptr<Clang> clang = readLine(cc1);
  const clang::CodeGenOptions &options = clang->instance.getCodeGenOpts();
  return {
      .llcFlags = llcFlagsOf(clang->instance),
      .discardsNames = options.DiscardValueNames != 0,
      .ignoresWarnings = clang->instance.getInvocation().getDiagnosticOpts().IgnoreWarnings != 0,
      .splitDwarfOutput = options.SplitDwarfOutput,
      .makeTarget =
          [clang](llvm::StringRef triple, unsigned level) {
            clang->instance.getCodeGenOpts().OptimizationLevel = std::min(level, 3U);
            return targetOf(*clang, llvm::Triple(triple));
          },
      .addAnalyses =
          [clang](llvm::legacy::PassManager &passes, llvm::TargetMachine &target) {
            llvm::Triple triple(target.getTargetTriple().str()); // LLVM 19 wants one to change.
            const std::unique_ptr<llvm::TargetLibraryInfoImpl> library(
                llvm::driver::createTLII(triple, clang->instance.getCodeGenOpts().getVecLib()));
            passes.add(llvm::createTargetTransformInfoWrapperPass(target.getTargetIRAnalysis()));
            passes.add(new llvm::TargetLibraryInfoWrapperPass(*library));
            if (LLVM_VERSION_MAJOR < 20 && target.getOptLevel() != llvm::CodeGenOptLevel::None)
              passes.add(llvm::createObjCARCContractPass());
          }};
}

} // namespace cglens::record
