// Reads a file of code as people save it, and tells what it is.
#pragma once

#include "engine/input/file_stream.h"
#include "engine/trace/language.h"

#include <string>
#include <vector>

namespace cglens::input {

inline constexpr std::size_t LargestInput = std::size_t{512} << 20U;

struct Source {
  std::string text;       ///< Without a byte-order mark.
  bool unwrapped = false; ///< From gzip or from Markdown, so no compiler can read the file itself.
  std::string fenceName;  ///< The word after a Markdown fence, such as "llvm".
};

/// Throws Unreadable, which names the cause. `name` is that of the file for which it stands, if
/// any.
Source readSource(const std::string &path, std::string_view name = {});
/// Of Markdown it keeps the first fenced block. The rest is blanked, so lines keep their numbers.
Source sourceFrom(std::string_view path, std::string text);

/// By `-x` among the flags or by its name, and where those say nothing, by its contents.
trace::Language languageOf(std::string_view path, const Source &source,
                           const std::vector<std::string> &flags);

/// What to add when LLVM of this major version cannot read IR that names its producer: that it is
/// from a newer LLVM, or may be, or is text from an older one. Empty if there is no sign of that.
std::string hintOfAge(std::string_view producer, bool isText, unsigned llvmMajor);

/// The producer that textual IR or MIR names, such as "clang version 23.0.0". May be empty.
std::string_view producerOf(std::string_view text);

} // namespace cglens::input
