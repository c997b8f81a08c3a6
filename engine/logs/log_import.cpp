#include "engine/logs/log_import.h"

#include "engine/input/source_file.h"
#include "engine/logs/scanning.h"
#include "engine/logs/step_writer.h"

#include <fmt/format.h>

namespace cglens::logs {
namespace {

constexpr std::size_t LongestLine = std::size_t{16} << 20U;
constexpr std::size_t LargestDump = std::size_t{256} << 20U;

std::string_view withoutMark(std::string_view start) {
  takePrefix(start, "\xEF\xBB\xBF");
  return start;
}

trace::Run runOf(const std::string &path, std::string_view start) {
  trace::Run run{.llvmVersion = std::string(input::producerOf(start)),
                 .path = path == input::StandardInput ? "<stdin>" : path,
                 .language = trace::Language::Log};
  takeUntil(start, "\ntarget triple = \"");
  run.triple = start.substr(0, std::min(start.find_first_of("\"\n"), std::size_t{100}));
  return run;
}

} // namespace

bool isLog(std::string_view path, std::string_view start) {
  if (trace::namedLanguage(path))
    return false;
  // One dump whose heading is a comment is IR that can be compiled.
  std::size_t headings = 0;
  for (start = withoutMark(start); !start.empty() && headings < 2;)
    if (const std::string_view line = takeUntil(start, "\n"); headingOf(trimmed(line)))
      headings += line.starts_with(';') ? 1 : 2;
  return headings >= 2;
}

class LogImport::Reader {
public:
  Reader(trace::Writer &writer, std::string name, std::vector<std::string> wanted)
      : writer_(writer), name_(std::move(name)), steps_(writer, std::move(wanted)) {}

  void take(std::string_view piece) {
    if (std::exchange(size_, size_ + piece.size()) == 0)
      piece = withoutMark(piece);
    refuseIf(size_ > LargestLog, "is larger than the limit of 8 GiB for a log");
    for (std::size_t end = 0; (end = piece.find('\n')) != Nowhere; piece.remove_prefix(end + 1)) {
      takeLine(pending_.empty() ? piece.substr(0, end) : pending_.append(piece, 0, end));
      pending_.clear();
    }
    pending_ += piece;
    refuseIf(pending_.size() > LongestLine, "has a line that is longer than the limit of 16 MiB");
  }

  std::vector<std::string> close(bool cancelled) {
    if (!cancelled)
      takeLine(pending_);
    endDump();
    refuseIf(steps_.isEmpty() && !cancelled,
             "has the headings of a log, but no whole function. -print-changed=diff and its like "
             "are not read; use plain -print-changed or -print-after-all");
    std::vector<std::string> notices;
    const auto admit = [&](const char *feature, const std::string &lack, const char *cause) {
      const trace::Limitation limitation{trace::Subject::Cfg, feature, lack, cause};
      writer_.add(limitation);
      notices.push_back(limitation.text());
    };
    if (broken_ > 0 && !cancelled)
      admit("broken-dumps",
            fmt::format("{} of the log's dumps could not be read, so a later pass may be given "
                        "what they show.",
                        broken_),
            "the log is cut short, or several threads wrote it at once, as rustc's do without "
            "-C codegen-units=1");
    if (hasOldMachineCode_)
      admit("old-machine-code", "The log's machine code is left out.",
            "it has the form that LLVM printed before version 7");
    if (steps_.hasHiddenLoops())
      notices.emplace_back("a loop pass prints only its loop, so its changes show at the next "
                           "pass; a log made with -print-module-scope has them in their place");
    trace::Outcome outcome{cancelled ? trace::Ending::Cancelled : trace::Ending::Completed};
    if (crash_.crashed && !cancelled) {
      if (crash_.message.empty())
        crash_.message = "the compiler crashed, and its log does not say why";
      outcome = {trace::Ending::Crashed, crash_.message, steps_.addCrash(crash_)};
    }
    steps_.finish();
    writer_.close(outcome);
    return notices;
  }

private:
  void refuseIf(bool fault, const char *why) const {
    if (fault)
      throw input::Unreadable(name_ + " " + why);
  }

  void takeLine(std::string_view line) {
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    // After a crash's report, another run's log may follow. It is not this run's.
    if (crash_.crashed) {
      crash_.take(line);
    } else if (std::optional<Heading> heading = headingOf(line)) {
      endDump();
      steps_.beginDump(std::move(*heading));
      inDump_ = true;
    } else if (!line.starts_with(' ') && !line.starts_with('@') && !line.starts_with('!') &&
               crash_.take(line)) {
      endDump();
    } else if (function_) {
      takeInFunction(line);
    } else if (inDump_) {
      takeBetweenFunctions(line);
    }
  }

  void takeBetweenFunctions(std::string_view line) {
    refuseIf(line.starts_with("+bb.") || line.starts_with("-# Machine code") ||
                 line.starts_with("-  ") || line.starts_with("+  "),
             "is a log of -print-changed=diff, which does not hold whole functions; use plain "
             "-print-changed");
    dumpSize_ = 0;
    if (line.starts_with("; ModuleID = "))
      steps_.setInModule();
    else if (line == "; Preheader:" || line == "; Loop:")
      function_.emplace();
    else if (function_ = beginIr(line); !function_)
      function_ = beginMachineCode(line);
  }

  void takeInFunction(std::string_view line) {
    refuseIf((dumpSize_ += line.size() + 1) > LargestDump,
             "has a dump of one function that is larger than the limit of 256 MiB");
    const bool machine = function_->level == trace::Level::Machine;
    if (line.starts_with("define ") || line.starts_with("# Machine code for function ")) {
      ++broken_;
      function_.reset();
      takeBetweenFunctions(line);
    } else if (machine ? line.starts_with("# End machine code") : line == "}") {
      endFunction();
    } else if (machine) {
      hasOldMachineCode_ |= line.starts_with("BB#");
      addMachineLine(*function_, line);
    } else {
      addIrLine(*function_, line);
    }
  }

  void endFunction() {
    (function_->level == trace::Level::Machine ? endMachineCode : endIr)(*function_);
    steps_.add(std::move(*function_));
    function_.reset();
  }

  /// The blocks of a loop have no line that ends them.
  void endDump() {
    if (function_ && function_->name.empty())
      endFunction();
    broken_ += function_ ? 1 : 0;
    function_.reset();
  }

  trace::Writer &writer_;
  std::string name_;
  StepWriter steps_;
  CrashReport crash_;
  std::optional<PrintedFunction> function_;
  std::string pending_; ///< The start of a line.
  std::uint64_t size_ = 0;
  std::size_t dumpSize_ = 0;
  std::size_t broken_ = 0;
  bool inDump_ = false;
  bool hasOldMachineCode_ = false;
};

LogImport::LogImport(trace::Writer &writer, const std::string &path, std::string_view start,
                     std::vector<std::string> wanted) {
  const trace::Run run = runOf(path, start);
  writer.add(run);
  writer.add(trace::InputFile());
  reader_ = std::make_unique<Reader>(writer, run.path, std::move(wanted));
}

LogImport::~LogImport() = default;

void LogImport::take(std::string_view piece) { reader_->take(piece); }

std::vector<std::string> LogImport::close(bool cancelled) { return reader_->close(cancelled); }

} // namespace cglens::logs
