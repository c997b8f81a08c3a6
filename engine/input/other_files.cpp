#include "engine/input/other_files.h"

#include "engine/input/text.h"

#include <array>
#include <initializer_list>

namespace cglens::input {
namespace {

using namespace std::string_view_literals;

constexpr auto AnObject =
    "is an object file or a program, whose code has been generated already. Open its source, or "
    "the IR that `clang -S -emit-llvm` makes of that";
constexpr auto AnArchive =
    "is an archive. Open the source of one of its members; if they are bitcode, `llvm-ar x` "
    "unpacks them";
constexpr auto Packed = "is packed in a way that cglens does not read; it reads only gzip. Unpack "
                        "it, and open the file inside";
constexpr auto Assembly = "is assembly, which comes out of the code generator. Open the source or "
                          "the IR that it was made from";
constexpr auto Rust = "is Rust source. Open the IR that `rustc -O --emit=llvm-ir` makes of it, or "
                      "a log of `rustc -C llvm-args=-print-after-all`";
constexpr auto SourceCode = "looks like C or C++, but its name does not say so. Give -xc or -xc++ "
                            "after '--', or rename it";

bool hasLineWith(std::string_view text, std::initializer_list<std::string_view> starts) {
  constexpr std::size_t Glance = 1U << 16U;
  for (text = text.substr(0, Glance); !text.empty();) {
    const std::string_view line = trimmed(takeUntil(text, "\n"));
    if (std::ranges::any_of(starts, [&](auto start) { return line.starts_with(start); }))
      return true;
  }
  return false;
}

} // namespace

std::string adviceOn(std::string_view path, std::string_view contents) {
  constexpr std::array<std::pair<std::string_view, const char *>, 15> Signatures{{
      {"\177ELF", AnObject},
      {"\xCF\xFA\xED\xFE", AnObject},
      {"\xCE\xFA\xED\xFE", AnObject},
      {"\xCA\xFE\xBA\xBE", AnObject},
      {"\0asm"sv, AnObject},
      {"\x64\x86", AnObject},
      {"\x64\xAA", AnObject},
      {"\x4C\x01", AnObject},
      {"MZ\x90", AnObject},
      {"!<arch>\n", AnArchive},
      {"!<thin>\n", AnArchive},
      {"PK\3\4", Packed},
      {"\3757zXZ", Packed},
      {"\x28\xB5\x2F\xFD", Packed},
      {"BZh9", Packed},
  }};
  constexpr std::size_t TarMark = 257;
  for (const auto &[signature, advice] : Signatures)
    if (contents.starts_with(signature))
      return advice;
  if (contents.size() > TarMark && contents.substr(TarMark).starts_with("ustar") &&
      contents[TarMark - 1] == '\0')
    return "is a tar archive. Unpack it, and open a file inside";
  if (path.ends_with(".s") || path.ends_with(".S") || path.ends_with(".asm"))
    return hasLineWith(contents, {"define ", "target triple"}) ? "" : Assembly;
  return path.ends_with(".rs") ? Rust : "";
}

std::string guessAbout(std::string_view contents) {
  if (hasLineWith(contents, {"define ", "declare ", "target triple"}))
    return {};
  return hasLineWith(contents, {".text", ".globl", ".section", ".file"})   ? Assembly
         : hasLineWith(contents, {"fn ", "pub fn ", "use std::", "#!["})   ? Rust
         : hasLineWith(contents, {"#include", "int ", "void ", "static "}) ? SourceCode
                                                                           : "";
}

} // namespace cglens::input
