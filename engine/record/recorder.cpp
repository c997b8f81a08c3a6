#include "engine/record/recorder.h"

#include "engine/input/source_file.h"
#include "engine/record/driver/bad_input.h"
#include "engine/record/driver/compilation.h"
#include "engine/record/driver/exit_guard.h"
#include "engine/record/driver/front_end.h"
#include "engine/record/driver/output_file.h"
#include "engine/record/driver/run_line_flags.h"
#include "engine/record/driver/target_choice.h"
#include "engine/record/probes/features.h"
#include "engine/record/probes/probe.h"
#include "engine/record/recording.h"
#include "engine/trace/reader.h"
#include "engine/trace/storage/packing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/ConvertUTF.h>

#include "engine/record/emission/line_tables.h"
#include <fmt/format.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/MC/MCAsmInfo.h>

namespace cglens::record {
namespace {

using trace::Language;
using Topic = trace::Notice::Topic;

void keepFlagsThatFileMayGive(trace::Run &run, Tool tool) {
  RunLineFlags chosen = chooseRunLineFlags(run.flags, tool);
  run.flags = std::move(chosen.kept);
  for (std::string &notice : chosen.notices)
    run.notices.push_back({Topic::Flags, std::move(notice)});
}

void takeRunLine(trace::Run &run, std::string_view contents, unsigned number) {
  const Tool tool = run.usesClang() ? Tool::Clang : Tool::Llc;
  const std::vector<input::RunLine> lines = run.language == Language::Bitcode
                                                ? std::vector<input::RunLine>()
                                                : runLinesOf(contents, tool);
  if (number > lines.size()) {
    std::string message = fmt::format("there is no RUN: line {}; the file has {} for {}", number,
                                      lines.size(), run.usesClang() ? "clang" : "llc");
    for (std::size_t index = 0; index < lines.size(); ++index)
      message += fmt::format("\n  --run {}  {}", index + 1, lines[index].flags());
    throw BadInput(message);
  }
  if (lines.empty())
    return;
  if (number == 0 && lines.size() > 1)
    run.notices.push_back(
        {Topic::Flags,
         fmt::format("the flags are those of the first of {} RUN: lines; --run N takes another",
                     lines.size())});
  const input::RunLine &line = lines[std::max(number, 1U) - 1];
  if (!line.filter.empty())
    run.notices.push_back(
        {Topic::Flags, "the RUN: line pipes the file through '" + line.filter +
                           "', which is not run; the file is compiled as it stands"});
  run.flags = line.arguments;
  keepFlagsThatFileMayGive(run, tool);
}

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
  run.notices.push_back(
      {Topic::Cpu, fmt::format("-mcpu={} loses to the functions' own \"target-cpu\" attribute, "
                               "which is {}; -override-cpu makes the flag win",
                               run.cpu, llvm::join(winners, " or "))});
  llvm::errs() << "cglens: " << run.notices.back().text << '\n';
}

struct Prepared {
  trace::Run run;
  trace::InputFile input;
  std::optional<LineTables> lineTables;
};

/// Works out the flags, and runs clang if the input needs it.
Prepared prepareFirstRun(const Request &request) {
  trace::InputFile input{
      .contents = input::readSource(request.text.empty() ? request.input : request.text)};
  trace::Run run{.llvmVersion = LLVM_VERSION_STRING,
                 .path = request.input == input::StandardInput ? "<stdin>" : request.input,
                 .language = input::languageOf(request.input, input.contents, request.flags),
                 .flags = request.flags};
  if (run.flags.empty())
    takeRunLine(run, input.contents, request.runLine);
  else if (request.flagsFromFile)
    keepFlagsThatFileMayGive(run, run.usesClang() ? Tool::Clang : Tool::Llc);
  if (const std::vector<std::string> missing = missingProbes(); !missing.empty())
    run.notices.push_back(
        {Topic::Probes, "LLVM " LLVM_VERSION_STRING
                        " lacks some functions that are probed, so their edits show later, or at "
                        "the end of the pass: " +
                            llvm::join(missing, ", ")});
  for (const trace::Notice &notice : run.notices)
    llvm::errs() << "cglens: " << notice.text << '\n';

  run.llcFlags = run.flags;
  std::optional<LineTables> lineTables;
  if (run.usesClang()) {
    FrontEndResult compiled = runFrontEnd(request.input, request.text, run.language, run.flags,
                                          request.limits.passSeconds);
    input.bitcode = std::move(compiled.bitcode);
    run.llcFlags = std::move(compiled.llcFlags);
    if (compiled.withLines)
      lineTables.emplace(*compiled.withLines);
  }
  return {std::move(run), std::move(input), std::move(lineTables)};
}

Prepared prepareExperiment(const Request &request) {
  const trace::Reader parent(request.input);
  trace::Run run = parent.run();
  if (run.llvmVersion != LLVM_VERSION_STRING)
    throw BadInput("an experiment needs the LLVM that recorded the trace, " + run.llvmVersion +
                   ", and this is " LLVM_VERSION_STRING);
  std::size_t start = 0;
  run.experiment = trace::unpackAt<trace::Experiment>(input::readSource(request.experiment), start);
  run.llcFlags.insert(run.llcFlags.end(), run.experiment->llcFlags.begin(),
                      run.experiment->llcFlags.end());
  if (request.flagsFromFile) {
    RunLineFlags chosen = chooseRunLineFlags(run.llcFlags, Tool::Llc);
    for (const std::string &notice : chosen.notices)
      llvm::errs() << "cglens: " << notice << '\n';
    run.llcFlags = std::move(chosen.kept);
  }
  if (run.experiment->withoutLaterSchedulers)
    run.llcFlags.insert(run.llcFlags.end(), {"-enable-misched=false", "-enable-post-misched=false",
                                             "-disable-post-ra", "-enable-pipeliner=false"});
  return {std::move(run), parent.input()};
}

[[noreturn]] void compileAndRecord(const Request &request, const LlcFlags &flags) {
  OutputFile output(request.emit);
  auto [run, input, lineTables] =
      request.experiment.empty() ? prepareFirstRun(request) : prepareExperiment(request);
  if (request.verify)
    run.llcFlags.emplace_back("-verify-machineinstrs");
  applyLlcFlags(run.llcFlags);
  OutputFile splitDwarf(flags.splitDwarfOutput);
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
                          run.usesClang() ? ClangSource{run.path, input.contents} : ClangSource());
  run.triple = compilation.target().getTargetTriple().str();
  run.cpu = compilation.target().getTargetCPU();
  noticeLostCpu(run, compilation.module());

  trace::Writer writer(request.trace);
  writer.add(run);
  writer.add(input);
  Recording recording(writer, compilation,
                      run.experiment && !experiment.recordsAll ? std::vector{experiment.function}
                                                               : request.functions,
                      experiment);
  recording.setLineTables(lineTables ? &*lineTables : nullptr);
  compilation.loadMachineCode();
  recording.openFunctions();
  compilation.run();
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
