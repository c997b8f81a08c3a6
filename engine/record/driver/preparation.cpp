#include "engine/record/driver/preparation.h"

#include "engine/input/other_files.h"
#include "engine/input/run_line.h"
#include "engine/input/source_file.h"
#include "engine/record/clang/clang_flags.h"
#include "engine/record/clang/front_end.h"
#include "engine/record/clang/project.h"
#include "engine/record/driver/bad_input.h"
#include "engine/record/probes/probe.h"
#include "engine/trace/reader.h"
#include "engine/trace/storage/packing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/TargetParser/Host.h>

#include <fmt/format.h>
#include <unistd.h>

namespace cglens::record {
namespace {

using Topic = trace::Notice::Topic;

void giveFlagNotices(trace::Run &run, const std::vector<std::string> &notices) {
  for (const std::string &notice : notices)
    if (!notice.empty())
      giveNotice(run, Topic::Flags, notice);
}

void takeFlagsOfFile(trace::Run &run, const std::vector<std::string> &words) {
  FileFlags judged = run.usesClang() ? judgeClangFlags(words, run.path) : judgeLlcFlags(words);
  giveFlagNotices(run, judged.notices());
  run.flags = std::move(judged.kept);
}

/// The one that is asked for, counted from 1, or else the first that compiles this file.
const input::RunLine *chooseRunLine(trace::Run &run, const std::vector<input::RunLine> &lines,
                                    unsigned number) {
  if (number > lines.size()) {
    std::string message = fmt::format("there is no RUN: line {}; the file has {} for {}", number,
                                      lines.size(), run.usesClang() ? "clang" : "llc");
    for (std::size_t index = 0; index < lines.size(); ++index)
      message += fmt::format("\n  --run {}  {}", index + 1, lines[index].flags());
    throw BadInput(message);
  }
  if (number != 0 && !lines[number - 1].compiles(run.path))
    throw BadInput(fmt::format("RUN: line {} compiles {}, not this file", number,
                               lines[number - 1].namedInput));
  if (number != 0 || lines.empty())
    return lines.empty() ? nullptr : &lines[number - 1];
  const auto first =
      llvm::find_if(lines, [&](const auto &line) { return line.compiles(run.path); });
  if (first == lines.end()) {
    giveNotice(run, Topic::Flags,
               "the RUN: line compiles " + lines.front().namedInput +
                   ", not this file, so its flags are not used");
    return nullptr;
  }
  if (lines.size() > 1)
    giveNotice(run, Topic::Flags,
               fmt::format("the flags are those of {} of {} RUN: lines; --run N takes another",
                           first == lines.begin()
                               ? "the first"
                               : fmt::format("number {}", first - lines.begin() + 1),
                           lines.size()));
  return &*first;
}

void takeRunLine(trace::Run &run, std::string_view contents, unsigned number) {
  const std::vector<input::RunLine> lines =
      run.language == trace::Language::Bitcode
          ? std::vector<input::RunLine>()
          : runLinesOf(contents, run.usesClang() ? input::Tool::Clang : input::Tool::Llc);
  const input::RunLine *line = chooseRunLine(run, lines, number);
  if (line == nullptr)
    return;
  if (!line->filter.empty())
    giveNotice(run, Topic::Flags,
               "the RUN: line pipes the file through '" + line->filter +
                   "', which is not run; the file is compiled as it stands");
  takeFlagsOfFile(run, line->argumentsFor(run.path, llvm::sys::getDefaultTargetTriple()));
}

/// True if any of them came from a file.
bool settleFlags(trace::Run &run, const Request &request, std::string_view contents) {
  if (!request.project.empty()) {
    if (!run.usesClang())
      throw BadInput("-p gives clang's flags, and " + run.path + " is not source code");
    const ProjectCommand command = projectCommandFor(request.project, request.input);
    giveFlagNotices(run, {command.notice});
    takeFlagsOfFile(run, command.flags);
    llvm::append_range(run.flags, request.flags);
  } else if (request.flags.empty()) {
    takeRunLine(run, contents, request.runLine);
  } else if (request.flagsFromFile) {
    takeFlagsOfFile(run, request.flags);
  } else {
    run.flags = request.flags;
    return false;
  }
  return true;
}

/// What clang is to read in place of the input, if it cannot read that itself.
std::string standIn(const Request &request, const input::Source &source) {
  if (!source.unwrapped)
    return request.text;
  const MemoryFile text(source.text);
  if (request.input != input::StandardInput)
    return text.path();
  dup2(text.descriptor(), STDIN_FILENO);
  lseek(STDIN_FILENO, 0, SEEK_SET);
  return {};
}

Prepared prepareFirstRun(const Request &request) {
  input::Source source =
      input::readSource(request.text.empty() ? request.input : request.text, request.input);
  trace::Run run{.llvmVersion = LLVM_VERSION_STRING,
                 .path = request.input == input::StandardInput ? "<stdin>" : request.input,
                 .language = input::languageOf(request.input, source, request.flags)};
  if (const std::string advice = input::adviceOn(run.path, source.text); !advice.empty())
    throw BadInput(run.path + " " + advice);
  const bool fromFile = settleFlags(run, request, source.text);
  if (run.usesClang()) // The file's own flags may say which of clang's languages it is.
    run.language = input::languageOf(request.input, source, run.flags);
  if (const std::vector<std::string> missing = missingProbes(); !missing.empty())
    giveNotice(run, Topic::Probes,
               "LLVM " LLVM_VERSION_STRING
               " lacks some functions that are probed, so their edits show later, or at the end "
               "of the pass: " +
                   llvm::join(missing, ", "));
  if (!run.usesClang()) {
    run.llcFlags = withResponseFiles(run.flags);
    return {std::move(run), {std::move(source.text)}};
  }

  FrontEndResult compiled = runFrontEnd({.path = request.input,
                                         .text = standIn(request, source),
                                         .language = run.language,
                                         .flags = run.flags,
                                         .flagsFromFile = fromFile,
                                         .outputName = request.emit,
                                         .seconds = request.limits.passSeconds});
  giveFlagNotices(run, compiled.notices);
  ClangBackEnd clang = clangBackEndFor(compiled.cc1);
  run.clangFlags = std::move(compiled.cc1);
  run.llcFlags = clang.llcFlags;
  std::string dwo = fromFile || request.emit.empty() ? "" : clang.splitDwarfOutput;
  return {std::move(run),
          {std::move(source.text), std::move(compiled.bitcode)},
          std::move(clang),
          compiled.withLines ? std::optional(LineTables(*compiled.withLines)) : std::nullopt,
          std::move(dwo)};
}

void addExperiment(trace::Run &run, const std::string &path) {
  const auto packed = llvm::MemoryBuffer::getFile(path);
  if (!packed)
    throw BadInput("cannot read " + path + ": " + packed.getError().message());
  std::size_t start = 0;
  run.experiment = trace::unpackAt<trace::Experiment>((*packed)->getBuffer(), start);
  llvm::append_range(run.llcFlags, run.experiment->llcFlags);
}

Prepared prepareLaterRun(const Request &request) {
  const trace::Reader parent(request.input);
  trace::Run run = parent.run();
  if (run.isLog())
    throw BadInput("this trace was read from a log, which cannot be compiled again");
  if (run.llvmVersion != LLVM_VERSION_STRING)
    throw BadInput("an experiment needs the LLVM that recorded the trace, " + run.llvmVersion +
                   ", and this is " LLVM_VERSION_STRING);
  if (!request.again)
    addExperiment(run, request.experiment);
  else if (!judgeLlcFlags(run.llcFlags).notices().empty()) // Nobody has asked for a second run.
    throw BadInput("this run is not made twice, as its flags load a plugin or write a file");
  if (request.flagsFromFile) {
    FileFlags judged = judgeLlcFlags(run.llcFlags);
    for (const std::string &notice : judged.notices())
      llvm::errs() << "cglens: " << notice << '\n';
    run.llcFlags = std::move(judged.kept);
  }
  if (run.experiment && run.experiment->withoutLaterSchedulers)
    run.llcFlags.insert(run.llcFlags.end(), {"-enable-misched=false", "-enable-post-misched=false",
                                             "-disable-post-ra", "-enable-pipeliner=false"});
  auto clang =
      run.clangFlags.empty() ? std::nullopt : std::optional(clangBackEndFor(run.clangFlags));
  return {std::move(run), parent.input(), std::move(clang)};
}

} // namespace

Prepared prepare(const Request &request) {
  return request.experiment.empty() && !request.again ? prepareFirstRun(request)
                                                      : prepareLaterRun(request);
}

void giveNotice(trace::Run &run, trace::Notice::Topic topic, std::string text) {
  llvm::errs() << "cglens: " << text << '\n';
  run.notices.push_back({topic, std::move(text)});
}

} // namespace cglens::record
