#include "engine/record/driver/file_flags.h"

#include "engine/input/source_file.h"
#include "engine/record/probes/dynamic_class.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/StringSaver.h>

namespace cglens::record {
namespace {

bool mentions(const llvm::Twine &text, const char *words) {
  return llvm::Regex(std::string("(^|[^a-z])(") + words + ")($|[^a-z])", llvm::Regex::IgnoreCase)
      .match(text.str());
}

/// A switch, a number or a choice can hold no file's name.
bool takesAnyText(const llvm::cl::Option &option) {
  const llvm::StringRef type = DynamicClass(option).name();
  return type.empty() || type.contains("basic_string");
}

/// As "all" is for an option whose value is described as "all | <function list (file)> | none".
bool isNamedChoice(const llvm::cl::Option &option, llvm::StringRef value) {
  return option.ValueStr.contains('|') &&
         llvm::any_of(llvm::split(option.ValueStr, '|'),
                      [&](llvm::StringRef choice) { return choice.trim() == value; });
}

void expandInto(std::vector<std::string> &all, const std::string &word, int depth) {
  constexpr int Deepest = 8;
  constexpr std::size_t MostWords = 100'000;
  if (!word.starts_with('@') || depth == Deepest || all.size() > MostWords ||
      !llvm::sys::fs::is_regular_file(word.substr(1)))
    return all.push_back(word);
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> inner;
  llvm::cl::TokenizeGNUCommandLine(input::readSource(word.substr(1)).text, saver, inner);
  for (const char *one : inner)
    expandInto(all, one, depth + 1);
}

} // namespace

void FileFlags::take(llvm::ArrayRef<std::string> words, Deed deed) {
  if (deed == Deed::None)
    kept.insert(kept.end(), words.begin(), words.end());
  else
    leftOut_[deed].push_back("'" + llvm::join(words, " ") + "'");
}

std::vector<std::string> FileFlags::notices() const {
  constexpr std::array Reasons{"",
                               "a file's flags may not load code or start a program",
                               "a file's flags may not write a file",
                               "a file's flags may not name another file there",
                               "that does not choose the code",
                               "cglens chooses what is emitted",
                               "this clang has no such flag",
                               "that is not a flag"};
  std::vector<std::string> sentences;
  sentences.reserve(leftOut_.size());
  for (const auto &[deed, flags] : leftOut_)
    sentences.push_back("left out " + llvm::join(flags, ", ") + ": " +
                        Reasons.at(static_cast<std::size_t>(deed)));
  return sentences;
}

Deed deedOf(const LlcFlag &flag) {
  const llvm::StringRef value = llvm::StringRef(flag.word).split('=').second;
  if (flag.name.empty())
    return Deed::Input;
  if (mentions(flag.name, "plugin") || flag.name == "load")
    return Deed::Loads;
  if (flag.name == "o" || mentions(flag.name, "dot|save-stats|time-trace|split-dwarf-output"))
    return Deed::Writes;
  if (!refusalOf(flag.name).empty() || mentions(flag.name, "debug-only|debug-pass|time-passes") ||
      llvm::is_contained({"debug", "version", "stats", "stats-json"}, flag.name) ||
      (mentions(flag.name, "help|print|dump") && !mentions(flag.name, "asm|imm")))
    return Deed::Prints;
  if (flag.option == nullptr) // It goes on, to be refused by name.
    return value.contains('/') || value.contains('%') ? Deed::NamesFile : Deed::None;

  const llvm::cl::Option &option = *flag.option;
  if (mentions(flag.name, "view[a-z]*") || mentions(option.HelpStr, "pop up|graphviz"))
    return Deed::Loads;
  if (mentions(option.HelpStr, "dot files?"))
    return Deed::Writes;
  // These are llc's own, which only go into the output or are searched.
  if (!takesAnyText(option) || isNamedChoice(option, value) || flag.name == "split-dwarf-file" ||
      flag.name == "I")
    return Deed::None;
  // Text that looks like a path is left out whatever the option says of itself.
  return value.contains('/') || value.contains('%') ||
                 mentions(flag.name + " " + option.ValueStr + " " + option.HelpStr,
                          "files?|filename|path|dir|directory|output|log|program|exe")
             ? Deed::NamesFile
             : Deed::None;
}

FileFlags judgeLlcFlags(const std::vector<std::string> &words) {
  FileFlags flags;
  for (const LlcFlag &flag : splitLlcFlags(withResponseFiles(words)))
    if (flag.word != "-" && flag.word != "-o=-")
      flags.take(flag.word, deedOf(flag));
  return flags;
}

std::vector<std::string> withResponseFiles(const std::vector<std::string> &words) {
  std::vector<std::string> all;
  for (const std::string &word : words)
    expandInto(all, word, 0);
  return all;
}

} // namespace cglens::record
