// Files that people bring which hold nothing for a code generator.
#pragma once

#include <string>
#include <string_view>

namespace cglens::input {

/// What the file is and what to do instead, as in "is an object file, …". Empty for any other.
std::string adviceOn(std::string_view path, std::string_view contents);

/// The same by a guess from its text, for a file that has failed to parse as IR.
std::string guessAbout(std::string_view contents);

} // namespace cglens::input
