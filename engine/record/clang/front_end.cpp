#include "engine/record/clang/front_end.h"

#include "engine/input/source_file.h"
#include "engine/record/clang/arguments.h"
#include "engine/record/driver/bad_input.h"
#include "engine/record/driver/file_flags.h"
#include "engine/record/driver/target_choice.h"

#include <filesystem>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace cglens::record {
namespace {

using Words = std::vector<std::string>;
using trace::Language;

/// Clang's own complaint about a target or CPU would not offer the nearest.
void checkTargetFlags(const std::vector<std::string> &flags) {
  for (auto word = flags.begin(); word != flags.end(); ++word) {
    llvm::StringRef triple = *word;
    if ((triple == "-target" || triple == "-triple") && word + 1 != flags.end())
      targetFor(llvm::Triple(llvm::Triple::normalize(word[1])));
    else if (triple.consume_front("--target="))
      targetFor(llvm::Triple(llvm::Triple::normalize(triple)));
  }
}

/// The flag by which clang reads `text`, and takes it for the file at `path`.
std::string overlayFlag(const std::string &path, const std::string &text) {
  llvm::vfs::YAMLVFSWriter overlay;
  overlay.setUseExternalNames(false);
  overlay.addFileMapping(std::filesystem::absolute(path).lexically_normal().string(), text);
  std::string yaml;
  llvm::raw_string_ostream out(yaml);
  overlay.write(out);
  return "-ivfsoverlay" + MemoryFile(yaml).path();
}

/// Clang would take any other name for a header to precompile, or for the linker's input.
bool tellsClangItsLanguage(const std::string &path) {
  return llvm::is_contained({".c",   ".i",     ".C",  ".cc",  ".cp",  ".cpp", ".cxx",
                             ".c++", ".ii",    ".m",  ".mi",  ".M",   ".mm",  ".mii",
                             ".cl",  ".clcpp", ".cu", ".cui", ".hip", ".hipi"},
                            std::filesystem::path(path).extension().string());
}

Words operator+(Words words, const Words &more) {
  llvm::append_range(words, more);
  return words;
}

class FrontEnd {
public:
  explicit FrontEnd(const FrontEndRequest &request) : request_(request) {}

  FrontEndResult run() {
    checkTargetFlags(request_.flags);
    const Arguments given = userArguments();
    Arguments job = given.isCc1() ? withOwnHeaders(given) : askDriver(given);
    leaveOutWhatCannotBeHonoured(job);
    // It stays as it is, since CodeView holds the line itself.
    Arguments kept = job;
    kept.erase(options::OPT_ivfsoverlay);
    result_.cc1 = kept.words();
    for (const options::ID id :
         {options::OPT_Action_Group, options::OPT_o, options::OPT_fcolor_diagnostics})
      job.erase(id);

    // The order of a value's uses steers code generation, so the bitcode has to keep it.
    result_.bitcode = start(job.words() + Words{"-emit-llvm-bc", "-emit-llvm-uselists", "-o", "-"},
                            ClangProcess::Capture::Output)
                          .finish();
    if (!job.has(options::OPT_debug_info_kind_EQ))
      startWithLines(job);
    return std::move(result_);
  }

private:
  void leaveOut(const std::string &words, const char *reason) {
    if (!words.empty())
      result_.notices.push_back("left out '" + words + "': " + reason);
  }

  /// With the input, and all that is needed to read it.
  Arguments userArguments() {
    const std::string &path = request_.path;
    Arguments given(withResponseFiles(request_.flags));
    // A name must not be taken for a flag or a response file.
    std::string name = path == input::StandardInput ? path
                       : given.has(options::OPT_working_directory)
                           ? std::filesystem::absolute(path).string()
                       : path.starts_with('-') || path.starts_with('@') ? "./" + path
                                                                        : path;
    for (const Argument &one : given.all())
      if (given.names(one, path))
        name = one.values.front();
    given.erase([&](const Argument &one) { return given.names(one, path); });
    leaveOut(given.erase([](const Argument &one) { return one.isInput(); }),
             "one file is compiled, and it goes before '--'");
    leaveOut(given.erase(choosesOtherOutput), "cglens chooses what is emitted");
    leaveOut(given.erase(options::OPT_save_temps_EQ), "cglens runs clang's stages as one");
    given.erase([&](const Argument &one) {
      return one.is(options::OPT_o) && !request_.outputName.empty();
    });

    Words words = given.words();
    if (!request_.outputName.empty())
      words.insert(words.end(), {"-o", request_.outputName});
    if (!request_.text.empty())
      words.push_back(overlayFlag(path, request_.text));
    if (!tellsClangItsLanguage(path) && !given.has(options::OPT_x))
      words.insert(words.end(), {"-x", std::string(trace::clangNameOf(request_.language))});
    return Arguments(words + Words{name});
  }

  /// A -cc1 line may come from another machine, or leave <stddef.h> to the test runner.
  static Arguments withOwnHeaders(const Arguments &given) {
    return Arguments(
        given.words() +
        Words{"-internal-isystem", (ClangProcess::program().parent_path().parent_path() /
                                    "lib/clang" / std::to_string(LLVM_VERSION_MAJOR) / "include")
                                       .string()});
  }

  /// The arguments that clang's driver hands to its compiler proper.
  Arguments askDriver(Arguments given) {
    Words more{"-###", "-fno-crash-diagnostics", "-fno-color-diagnostics"};
    if (!given.has(options::OPT_c) || given.has(options::OPT_S))
      more.emplace_back("-S");
    leaveOutLinkTime(given);
    if ((request_.language == Language::Cuda || request_.language == Language::Hip) &&
        !given.has(options::OPT_offload_host_only) &&
        !given.has(options::OPT_offload_device_only)) {
      more.emplace_back("--offload-device-only");
      result_.notices.emplace_back(
          "this is the code for the device; --offload-host-only gives the host's");
    }

    const std::string listing = start(more + given.words(), ClangProcess::Capture::Error).finish();
    std::vector<Words> jobs;
    for (const llvm::StringRef line : llvm::split(listing, '\n'))
      if (line.starts_with(" \"")) {
        llvm::BumpPtrAllocator memory;
        llvm::StringSaver saver(memory);
        llvm::SmallVector<const char *> words;
        llvm::cl::TokenizeGNUCommandLine(line, saver, words);
        jobs.emplace_back(words.begin() + 1, words.end());
      } else if (line.contains("warning:")) {
        llvm::errs() << line << '\n';
      }
    const auto job = llvm::find_if(jobs, [](const Words &one) { return Arguments(one).isCc1(); });
    if (job == jobs.end())
      throw BadInput("with these flags " CGLENS_CLANG " compiles nothing");
    if (jobs.size() > 1)
      result_.notices.push_back("clang would run " + std::to_string(jobs.size()) +
                                " jobs; what is recorded and emitted is its first compilation");
    return Arguments(*job);
  }

  void leaveOutLinkTime(Arguments &arguments) {
    leaveOut(arguments.erase([](const Argument &one) {
      const llvm::StringRef name = one.option.getName();
      return name.starts_with("flto") || name == "ffat-lto-objects" || name == "fthinlto-index=";
    }),
             "that code is generated when the program is linked, and may differ from this");
  }

  void leaveOutWhatCannotBeHonoured(Arguments &job) {
    leaveOutLinkTime(job);
    leaveOut(job.erase(options::OPT_stack_usage_file), "cglens does not write that report");
    if (job.has(options::OPT_opt_record_file))
      result_.notices.emplace_back("the optimisation record ends where the code generator begins; "
                                   "its remarks are in the trace");
  }

  ClangProcess start(const Words &words, ClangProcess::Capture capture) const {
    // The driver makes temporary files for the jobs that it lists, and a second run must not write
    // over what the first has saved.
    return {words, capture, request_.seconds,
            capture == ClangProcess::Capture::OutputAlone ? Confinement::ReadOnly
            : !request_.flagsFromFile                     ? Confinement::None
            : capture == ClangProcess::Capture::Error     ? Confinement::NoPrograms
                                                          : Confinement::ReadOnly};
  }

  void startWithLines(Arguments job) {
    for (const options::ID id : {options::OPT_fno_verbose_asm, options::OPT_dependency_file,
                                 options::OPT_opt_record_file, options::OPT_ftime_trace_EQ,
                                 options::OPT_diagnostic_serialized_file, options::OPT_stats_file})
      job.erase(id);
    result_.withLines = start(job.words() + Words{"-S", "-debug-info-kind=line-tables-only",
                                                  "-dwarf-version=4", "-o", "-"},
                              ClangProcess::Capture::OutputAlone);
  }

  const FrontEndRequest &request_;
  FrontEndResult result_;
};

} // namespace

FrontEndResult runFrontEnd(const FrontEndRequest &request) { return FrontEnd(request).run(); }

} // namespace cglens::record
