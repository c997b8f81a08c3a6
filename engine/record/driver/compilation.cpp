#include "engine/record/driver/compilation.h"

#include "engine/input/source_file.h"
#include "engine/record/driver/bad_input.h"
#include "engine/record/driver/target_choice.h"

#include "engine/input/other_files.h"
#include "engine/record/driver/exit_guard.h"
#include "engine/record/probes/passing_on.h"
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetLoweringObjectFile.h>

namespace cglens::record {
namespace {

/// For input that cannot be read: a line that says so, if it is from another LLVM.
std::string hintOfAge(llvm::MemoryBufferRef contents) {
  const auto named = llvm::expectedToOptional(llvm::getBitcodeProducerString(contents));
  const std::string hint = input::hintOfAge(
      named ? *named : input::producerOf(contents.getBuffer()), !named, LLVM_VERSION_MAJOR);
  return hint.empty() ? hint : "\n" + hint;
}

void applyFlagsTo(const LlcFlags &flags, llvm::Function &function) {
  if (flags.overrideCpu) {
    function.removeFnAttr("target-cpu");
    function.removeFnAttr("tune-cpu");
  }
  llvm::codegen::setFunctionAttributes(llvm::codegen::getCPUStr(), llvm::codegen::getFeaturesStr(),
                                       function);
}

} // namespace

Compilation::Compilation(const LlcFlags &flags, llvm::MemoryBufferRef contents, bool isMir,
                         const std::string &outputName, std::span<const trace::WorkbenchEdit> edits,
                         ClangSource source, const ClangBackEnd *clang)
    : flags_(flags), clang_(clang), passes_(edits) {
  context_.setDiscardValueNames(flags.discardNames || (clang != nullptr && clang->discardsNames));
  source.quiet = clang != nullptr && clang->ignoresWarnings;
  context_.setDiagnosticHandler(std::make_unique<Diagnostics>(error_, std::move(source)));
  auto remarks = llvm::setupLLVMOptimizationRemarks(context_, flags.remarksOutput,
                                                    flags.remarksFilter, flags.remarksFormat,
                                                    flags.remarksHotness, flags.remarksThreshold);
  if (!remarks)
    throw BadInput(flags.remarksOutput + ": " + llvm::toString(remarks.takeError()));
  remarks_ = std::move(*remarks);

  parse(contents, isMir);
  verify(contents);
  if (clang != nullptr)
    clang->addAnalyses(passes_, *target_);
  else
    configureAsLlc(outputName);
  version::addRuntimeLibrary(passes_, *target_);
  machineModule_ =
      new llvm::MachineModuleInfoWrapperPass(static_cast<version::CodeGenerator *>(target_.get()));
  machineModule().getContext().setDiagnosticHandler(
      [this](const llvm::SMDiagnostic &diagnostic, auto &&...) { error_ = spell(diagnostic); });
  if (flags.runPasses.empty())
    addStandardPasses();
  else
    addNamedPasses();
  target_->getObjFileLowering()->Initialize(machineModule().getContext(), *target_);
}

void Compilation::parse(llvm::MemoryBufferRef contents, bool isMir) {
  // LLVM is built without exceptions, so none may pass through its parser.
  std::exception_ptr badTarget;
  const auto chooseTarget = [&](llvm::StringRef triple,
                                llvm::StringRef) -> std::optional<std::string> {
    try {
      if (clang_ != nullptr) {
        target_ = clang_->makeTarget(triple, flags_.level - '0');
        return std::nullopt;
      }
      target_ = makeTargetMachine(flags_, triple);
      return target_->createDataLayout().getStringRepresentation();
    } catch (const BadInput &) {
      badTarget = std::current_exception();
      return std::nullopt;
    }
  };
  // With debug info, the parser itself verifies the module, and ends the process over a fault.
  explainFailures([contents](const std::string &message) {
    return contents.getBufferIdentifier().str() + ": " + message + hintOfAge(contents);
  });
  llvm::SMDiagnostic diagnostic;
  if (isMir) {
    mirParser_ =
        llvm::createMIRParser(llvm::MemoryBuffer::getMemBuffer(contents), context_,
                              [this](llvm::Function &function) { applyFlagsTo(flags_, function); });
    if (mirParser_)
      module_ = mirParser_->parseIRModule(chooseTarget);
  } else {
    module_ = llvm::parseIR(contents, diagnostic, context_, llvm::ParserCallbacks(chooseTarget));
  }
  explainFailures({});
  if (badTarget)
    std::rethrow_exception(badTarget);
  if (const std::string guess = module_ ? "" : input::guessAbout(contents.getBuffer());
      !guess.empty())
    throw BadInput(contents.getBufferIdentifier().str() + " " + guess);
  if (!module_)
    throw BadInput((isMir ? error_ : spell(diagnostic)) + hintOfAge(contents));
}

void Compilation::verify(llvm::MemoryBufferRef contents) {
  if (!flags_.triple.empty() && clang_ == nullptr)
    module_->setTargetTriple(
        version::asTriple(llvm::Triple(llvm::Triple::normalize(flags_.triple))));
  std::string faults;
  llvm::raw_string_ostream faultStream(faults);
  if (!flags_.noVerify && llvm::verifyModule(*module_, &faultStream))
    throw BadInput(module_->getModuleIdentifier() + ": LLVM's verifier rejects the module:\n" +
                   llvm::StringRef(faults).rtrim().str() + hintOfAge(contents));
}

void Compilation::configureAsLlc(const std::string &outputName) {
  if (const auto model = module_->getCodeModel(); model && !llvm::codegen::getExplicitCodeModel())
    target_->setCodeModel(*model);
  if (const auto threshold = llvm::codegen::getExplicitLargeDataThreshold())
    target_->setLargeDataThreshold(*threshold);
  llvm::TargetOptions &options = target_->Options;
  if (llvm::codegen::getFloatABIForCalls() != llvm::FloatABI::Default)
    options.FloatABIType = llvm::codegen::getFloatABIForCalls();
  options.ObjectFilenameForDebug = outputName;
  CGLENS_SINCE(20, options.VerifyArgABICompliance = 0;)

  llvm::TargetLibraryInfoImpl library(target_->getTargetTriple()
                                          CGLENS_SINCE(22, , options.VecLib));
  if (flags_.noLibraryCalls)
    library.disableAllFunctions();
  for (llvm::Function &function : *module_)
    applyFlagsTo(flags_, function);

  passes_.add(new llvm::TargetLibraryInfoWrapperPass(library));
}

void Compilation::addNamedPasses() {
  if (!mirParser_)
    throw BadInput("-run-pass needs a .mir file");
  if (llvm::TargetPassConfig::hasLimitedCodeGenPipeline())
    throw BadInput("-run-pass cannot be used with -" +
                   llvm::TargetPassConfig::getLimitedCodeGenPipelineReason());
  llvm::TargetPassConfig *config =
      static_cast<version::CodeGenerator &>(*target_).createPassConfig(passes_);
  config->setDisableVerify(flags_.noVerify);
  passes_.add(config);
  passes_.add(machineModule_);
  config->printAndVerify("");
  for (const std::string &name : flags_.runPasses) {
    if (name == "none" || name.empty())
      continue;
    const llvm::PassInfo *info = llvm::PassRegistry::getPassRegistry()->getPassInfo(name);
    if (info->getNormalCtor() == nullptr)
      throw BadInput("LLVM cannot run the pass '" + name + "' on its own");
    llvm::Pass *pass = info->createPass();
    const std::string banner = "After " + pass->getPassName().str();
    config->addMachinePrePasses();
    passes_.add(pass);
    config->addMachinePostPasses(banner);
  }
  config->setInitialized();
  passes_.add(llvm::createPrintMIRPass(outputStream_));
  passes_.add(llvm::createFreeMachineFunctionPass());
}

void Compilation::addStandardPasses() {
  const bool splits =
      !flags_.splitDwarfOutput.empty() || (clang_ != nullptr && !clang_->splitDwarfOutput.empty());
  if (target_->addPassesToEmitFile(passes_, outputStream_, splits ? &splitDwarfStream_ : nullptr,
                                   llvm::codegen::getFileType(), flags_.noVerify, machineModule_))
    throw BadInput(error_.empty() ? "this target cannot emit that type of file" : error_);
}

void Compilation::loadMachineCode() {
  const PassingOn mark;
  if (mirParser_ && mirParser_->parseMachineFunctions(*module_, machineModule()))
    throw BadInput(error_);
}

void Compilation::run() {
  {
    const PassingOn mark;
    passes_.run(*module_);
  }
  if (remarks_)
    remarks_->keep();
  remarks_ = {};
}

} // namespace cglens::record
