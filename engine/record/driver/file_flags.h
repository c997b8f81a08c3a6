// The flags that a file may choose for itself: on a RUN: line, in a crash script, a lesson, a saved
// trace or a project's compile_commands.json.
//
// An option is judged by what it can do, as its type and LLVM's own description of it tell. One
// that could load code, start a program or write a file is left out. clang/clang_flags.h has
// clang's.
#pragma once

#include "engine/record/driver/llc_flags.h"

#include <map>

namespace cglens::record {

/// What an option does besides choosing the code.
enum class Deed : std::uint8_t {
  None,
  Loads,
  Writes,
  NamesFile,
  Prints,
  OtherOutput,
  Unknown,
  Input
};

class FileFlags {
public:
  std::vector<std::string> kept;

  /// Keeps the words if they do nothing else.
  void take(llvm::ArrayRef<std::string> words, Deed deed);
  /// A sentence for each reason for which some were left out.
  std::vector<std::string> notices() const;

private:
  std::map<Deed, std::vector<std::string>> leftOut_;
};

/// LLVM's options must be registered.
Deed deedOf(const LlcFlag &flag);
FileFlags judgeLlcFlags(const std::vector<std::string> &words);

/// Puts the words of each `@file` in its place. One that is no plain file stays as it is.
std::vector<std::string> withResponseFiles(const std::vector<std::string> &words);

} // namespace cglens::record
