// Reads a file of code as people save it, and tells what it is.
#pragma once

#include "engine/trace/language.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace cglens::input {

/// The path that stands for standard input.
inline constexpr auto StandardInput = "-";
inline constexpr std::size_t LargestInput = std::size_t{512} << 20U;

class Unreadable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Without a byte-order mark. Throws Unreadable, which names the cause.
std::string readSource(const std::string &path);

/// By its name, and where that says nothing, by `-x` among the flags or by its contents.
trace::Language languageOf(std::string_view path, std::string_view contents,
                           const std::vector<std::string> &flags);

/// What to add when LLVM of this major version cannot read IR that names its producer: that it is
/// from a newer LLVM, or may be, or is text from an older one. Empty if there is no sign of that.
std::string hintOfAge(std::string_view producer, bool isText, unsigned llvmMajor);

/// The producer that textual IR or MIR names, such as "clang version 23.0.0". May be empty.
std::string_view producerOf(std::string_view text);

} // namespace cglens::input
