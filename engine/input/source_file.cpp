#include "engine/input/source_file.h"

#include "engine/input/run_line.h"

#include <fmt/format.h>

#include <algorithm>

#include <charconv>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace cglens::input {

using trace::Language;

std::string readSource(const std::string &path) {
  const std::string name = path == StandardInput ? "standard input" : path;
  const std::string real = path == StandardInput ? "/dev/stdin" : path;
  const auto refuse = [&](const std::string &why) { return Unreadable(name + why); };
  const std::string tooLarge =
      fmt::format(" is larger than the limit of {} MiB", LargestInput >> 20U);
  std::error_code fault;
  const std::uintmax_t size = std::filesystem::file_size(real, fault);
  if (fault)
    throw Unreadable("cannot read " + name + ": " + fault.message());
  if (size > LargestInput)
    throw refuse(tooLarge);
  std::string contents(size, '\0');
  if (!std::ifstream(real, std::ios::binary).read(contents.data(), std::ssize(contents)))
    throw Unreadable("cannot read " + name + ": " + std::generic_category().message(errno));
  if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF"))
    throw refuse(" is saved as UTF-16; save it as UTF-8");
  if (contents.starts_with("\xEF\xBB\xBF"))
    contents.erase(0, 3);
  return contents;
}

Language languageOf(std::string_view path, std::string_view contents,
                    const std::vector<std::string> &flags) {
  if (contents.starts_with("BC\xC0\xDE") || contents.starts_with("\xDE\xC0\x17\x0B"))
    return Language::Bitcode;
  const Language named = trace::languageByName(path);
  if (named != Language::Ir || path.ends_with(".ll"))
    return named;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag)
    if (const std::string joined =
            *flag == "-x" && flag + 1 != flags.end() ? *flag + flag[1] : *flag;
        joined == "-xc" || joined == "-xc++")
      return joined == "-xc" ? Language::C : Language::Cxx;
  if (contents.starts_with("---") || contents.find("\n---") != std::string_view::npos)
    return Language::Mir;
  // Clang's tests of IR have such a line too, and IR has no comment that begins with a slash.
  const bool likeC = contents.starts_with('/') && !runLinesOf(contents, Tool::Clang).empty();
  return likeC ? Language::C : Language::Ir;
}

std::string_view producerOf(std::string_view text) {
  for (const std::string_view mark : {"clang version ", "rustc version "})
    if (const std::size_t at = text.rfind(mark); at != std::string_view::npos) {
      const std::size_t end = text.find_first_not_of("0123456789.", at + mark.size());
      return text.substr(at, end - at);
    }
  return {};
}

std::string hintOfAge(std::string_view producer, bool isText, unsigned llvmMajor) {
  const std::string remedy = "Record it with a recorder for that LLVM, by --recorder";
  if (producer.starts_with("rustc"))
    return fmt::format(
        "It is from {}. If `rustc -vV` names an LLVM newer than {}, that is the cause", producer,
        llvmMajor);
  const std::string_view number =
      producer.substr(std::min(producer.find_first_of("0123456789"), producer.size()));
  unsigned major = 0;
  std::from_chars(number.data(), number.data() + number.size(), major);
  if (isText && major != 0 && major < llvmMajor)
    return fmt::format(
        "It is text from an older LLVM ({}). LLVM {} upgrades only bitcode in full, so try that",
        producer, llvmMajor);
  return major <= llvmMajor ? std::string()
                            : fmt::format("It is from a newer LLVM ({}), and this is LLVM {}. {}",
                                          producer, llvmMajor, remedy);
}

} // namespace cglens::input
