// The recorder's whole interface. It includes no LLVM header, and each call ends the process:
// LLVM's flags are global, so one process can compile only once.
#pragma once

#include <string>
#include <vector>

namespace cglens::record {

struct Limits {
  unsigned passSeconds = 120; ///< Of CPU time, for clang or for one pass on one function.
  unsigned runSeconds = 3600; ///< Of CPU time, for the whole recording.
  std::size_t megabytes = 0;  ///< 0 for three quarters of the memory that there is.
};

struct Request {
  std::string input;
  std::string text; ///< If set, a file that is read in place of `input`, such as unsaved edits.
  std::string trace;
  /// If set, `input` is a trace, whose run is made again with this trace::Experiment, packed.
  std::string experiment;
  bool again = false;                 ///< The same, with no experiment.
  std::string emit;                   ///< Where to write what llc would; empty for nowhere.
  std::vector<std::string> functions; ///< Empty for all.
  std::vector<std::string> flags;     ///< Empty for those of the RUN: line.
  std::string project;  ///< If set, its compile_commands.json gives flags, which `flags` follow.
  unsigned runLine = 0; ///< Which gives them, from 1; 0 for the first.
  bool flagsFromFile = false; ///< They are held to what a RUN: line may give.
  bool verify = false;        ///< Run LLVM's verifier after each machine pass.
  Limits limits;
};

/// Exits with 0 when done, 2 on bad input, 3 when LLVM stopped and 4 when cancelled by SIGTERM.
[[noreturn]] void record(const Request &request);

/// Prints LLVM's architectures, or the CPUs of `triple` if it is not empty, one to a line.
[[noreturn]] void listChoices(const std::string &triple);

} // namespace cglens::record
