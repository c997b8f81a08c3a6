#include "engine/record/recorder.h"

#include "engine/record/driver/bad_input.h"
#include "engine/record/driver/compilation.h"
#include "engine/record/driver/exit_guard.h"
#include "engine/record/driver/output_file.h"
#include "engine/record/driver/preparation.h"
#include "engine/record/driver/target_choice.h"
#include "engine/record/probes/features.h"
#include "engine/record/recording.h"

#include <llvm/ADT/StringExtras.h>

#include "engine/record/emission/line_tables.h"
#include <fmt/format.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/MC/MCAsmInfo.h>

namespace cglens::record {
namespace {

using trace::Language;
using Topic = trace::Notice::Topic;

/// llc says nothing when a function's "target-cpu" wins over -mcpu.
void noticeLostCpu(trace::Run &run, const llvm::Module &module) {
  std::vector<std::string> winners;
  for (const llvm::Function &function : module)
    if (const llvm::StringRef own = function.getFnAttribute("target-cpu").getValueAsString();
        !function.isDeclaration() && !own.empty() && own != run.cpu &&
        !llvm::is_contained(winners, own))
      winners.push_back(own.str());
  if (winners.empty() || llvm::codegen::getCPUStr().empty() || run.usesClang() || run.experiment)
    return;
  giveNotice(run, Topic::Cpu,
             fmt::format("-mcpu={} loses to the functions' own \"target-cpu\" attribute, "
                         "which is {}; -override-cpu makes the flag win",
                         run.cpu, llvm::join(winners, " or ")));
}

void noticeNoCode(trace::Run &run, const llvm::Module &module, llvm::StringRef text) {
  if (run.experiment || !module.global_empty() ||
      !llvm::all_of(module, [](const llvm::Function &one) { return one.isDeclaration(); }))
    return;
  if (text.trim().empty())
    giveNotice(run, Topic::Other,
               run.path + " is empty; put IR, MIR or source code in it, or open another file");
  else if (run.usesClang())
    giveNotice(
        run, Topic::Flags,
        "clang has made no code of this file. It leaves out static and inline functions that "
        "nothing calls, unless it is given -femit-all-decls");
}

[[noreturn]] void compileAndRecord(const Request &request, const LlcFlags &flags) {
  OutputFile output(request.emit);
  auto [run, input, clang, lineTables, splitDwarfPath] = prepare(request);
  if (request.verify)
    run.llcFlags.emplace_back("-verify-machineinstrs");
  applyLlcFlags(run.llcFlags);
  OutputFile splitDwarf(splitDwarfPath.empty() ? flags.splitDwarfOutput.getValue()
                                               : splitDwarfPath);
  if (flags.language == "mir" || flags.language == "ir")
    run.language = flags.language == "mir" ? Language::Mir : Language::Ir;
  else if (!flags.language.empty())
    throw BadInput("-x takes ir or mir");

  if (run.language == Language::Mir && !input.contents.ends_with('\n'))
    input.contents += '\n'; // LLVM's YAML reader does not know a last "..." without one.
  const trace::Experiment experiment = run.experiment.value_or(trace::Experiment());
  Compilation compilation(flags, {run.usesClang() ? input.bitcode : input.contents, run.path},
                          run.language == Language::Mir, request.emit.empty() ? "-" : request.emit,
                          experiment.edits,
                          run.usesClang() ? ClangSource{run.path, input.contents} : ClangSource(),
                          clang ? &*clang : nullptr);
  run.triple = compilation.target().getTargetTriple().str();
  run.cpu = compilation.target().getTargetCPU();
  noticeLostCpu(run, compilation.module());
  noticeNoCode(run, compilation.module(), input.contents);

  WriterThread writer(request.trace, input);
  writer.add(run);
  Recording recording(writer, compilation,
                      run.experiment && !experiment.recordsAll ? std::vector{experiment.function}
                                                               : request.functions,
                      experiment);
  recording.setLineTables(lineTables ? &*lineTables : nullptr);
  compilation.loadMachineCode();
  recording.openFunctions();
  compilation.run();
  writer.drain();
  leaveIfCancelled();
  if (!compilation.error().empty())
    endProcess(ExitStatus::Crashed, recording.closeAfterErrors());
  recording.offsets().resolveFromAssembly();
  if (lineTables)
    lineTables->write(writer, compilation.target().getMCAsmInfo()->getCommentString());
  recording.close(trace::Ending::Completed, {});

  output.write({compilation.output().data(), compilation.output().size()});
  splitDwarf.write(compilation.splitDwarf());
  endProcess(ExitStatus::Done);
}

} // namespace

void record(const Request &request) {
  const LlcFlags &flags = initializeLlvm();
  checkFeatures();
  guardExits(request.limits);
  try {
    compileAndRecord(request, flags);
  } catch (const std::runtime_error &error) {
    endProcess(ExitStatus::BadInput, error.what());
  }
}

void listChoices(const std::string &triple) {
  initializeLlvm();
  try {
    for (const std::string &name :
         triple.empty() ? architectures() : cpusOf(llvm::Triple(llvm::Triple::normalize(triple))))
      llvm::outs() << name << '\n';
  } catch (const BadInput &error) {
    endProcess(ExitStatus::BadInput, error.what());
  }
  endProcess(ExitStatus::Done);
}

} // namespace cglens::record
