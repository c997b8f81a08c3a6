#include "engine/record/driver/front_end.h"

#include "engine/input/source_file.h"
#include "engine/record/driver/bad_input.h"
#include "engine/record/driver/clang_process.h"
#include "engine/record/driver/target_choice.h"

#include <filesystem>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace cglens::record {
namespace {

/// The arguments that clang's driver hands to its compiler proper.
std::vector<std::string> compilerArguments(std::vector<std::string> arguments, unsigned seconds) {
  arguments.emplace_back("-###");
  const std::string listing =
      ClangProcess(arguments, ClangProcess::Capture::Error, seconds).finish();
  for (const llvm::StringRef line : llvm::split(listing, '\n')) {
    if (!line.contains("\"-cc1\""))
      continue;
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char *> words;
    llvm::cl::TokenizeGNUCommandLine(line, saver, words);
    return {words.begin(), words.end()};
  }
  throw BadInput("with these flags " CGLENS_CLANG " compiles nothing");
}

/// What clang sets in the back end's options, as opposed to what it writes into the IR.
std::vector<std::string> backEndFlags(const std::vector<std::string> &cc1, bool object) {
  const llvm::StringMap<llvm::StringRef> withValue{{"-mrelocation-model", "-relocation-model="},
                                                   {"-target-cpu", "-mcpu="},
                                                   {"-target-abi", "-target-abi="},
                                                   {"-mfloat-abi", "-float-abi="},
                                                   {"-meabi", "-meabi="},
                                                   {"-load", "-load="},
                                                   {"-mllvm", ""}};
  const llvm::StringMap<llvm::StringRef> renamed{
      {"-ffunction-sections", "-function-sections"},
      {"-fdata-sections", "-data-sections"},
      {"-faddrsig", "-addrsig"},
      {"-femulated-tls", "-emulated-tls"},
      {"-fno-verbose-asm", "-asm-verbose=false"},
      {"-ffp-contract=fast", "-fp-contract=fast"},
      {"-gstrict-dwarf", "-strict-dwarf"},
      {"-gdwarf64", "-dwarf64"},
      {"-fbasic-block-sections=all", "-basic-block-sections=all"},
      {"-fsplit-machine-functions", "-split-machine-functions"}};
  std::vector<std::string> flags;
  std::vector<std::string> features;
  std::string level = "0";
  bool debugInfo = false;
  for (auto word = cc1.begin(); word != cc1.end(); ++word) {
    llvm::StringRef name = *word;
    const bool last = word + 1 == cc1.end();
    if (withValue.contains(name) && !last)
      flags.push_back(withValue.lookup(name).str() + *++word);
    else if (name == "-target-feature" && !last)
      features.push_back(*++word);
    else if (renamed.contains(name))
      flags.push_back(renamed.lookup(name).str());
    else if (name.consume_front("-debugger-tuning="))
      flags.push_back("-debugger-tune=" + name.str());
    else if (name.consume_front("-exception-model="))
      flags.push_back("-exception-model=" + (name == "seh" ? "wineh" : name.str()));
    else if (name.starts_with("-debug-info-kind="))
      debugInfo = true;
    else if (name.consume_front("-O"))
      level = name == "s" || name == "z" ? "2" : name == "fast" ? "3" : name == "g" ? "1" : name;
  }
  flags.push_back("-O" + level);
  if (!features.empty())
    flags.push_back("-mattr=" + llvm::join(features, ","));
  if (debugInfo && level != "0")
    flags.emplace_back("-emit-call-site-info");
  if (object)
    flags.emplace_back("-filetype=obj");
  return flags;
}

/// Clang's own complaint about a target or CPU would not offer the nearest.
void checkTargetFlags(const std::vector<std::string> &flags) {
  for (auto word = flags.begin(); word != flags.end(); ++word) {
    llvm::StringRef triple = *word;
    if (triple == "-target" && word + 1 != flags.end())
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

/// A second compilation would write over what the first has saved.
bool savesFiles(const std::string &flag) {
  return llvm::any_of(std::array{"-M", "-save-", "--save-", "-fsave-", "-foptimization-record",
                                 "-ftime-trace", "-fstack-usage"},
                      [&](const char *start) { return flag.starts_with(start); });
}

} // namespace

FrontEndResult runFrontEnd(const std::string &path, const std::string &text,
                           trace::Language language, const std::vector<std::string> &flags,
                           unsigned seconds) {
  checkTargetFlags(flags);
  std::vector<std::string> arguments = flags;
  std::erase_if(arguments, [](const std::string &word) { return word == "-c" || word == "-S"; });
  const bool object = llvm::is_contained(flags, "-c") && !llvm::is_contained(flags, "-S");
  arguments.insert(arguments.end(),
                   {"-fno-crash-diagnostics", "-fno-color-diagnostics", "-o", "-"});
  if (!text.empty())
    arguments.push_back(overlayFlag(path, text));
  if (trace::languageByName(path) != language &&
      llvm::none_of(flags, [](const std::string &word) { return word.starts_with("-x"); }))
    arguments.emplace_back("-xc");
  // A name must not be taken for a flag or a response file.
  const bool odd = path != input::StandardInput && (path.starts_with('-') || path.starts_with('@'));
  arguments.push_back(odd ? "./" + path : path);
  const auto with = [&](std::initializer_list<const char *> more) {
    std::vector<std::string> all = arguments;
    all.insert(all.end(), more.begin(), more.end());
    return all;
  };

  // The order of a value's uses steers code generation, so the bitcode has to keep it.
  const auto toBitcode = with({"-c", "-emit-llvm", "-Xclang", "-emit-llvm-uselists"});
  const std::vector<std::string> cc1 = compilerArguments(toBitcode, seconds);
  FrontEndResult result{ClangProcess(toBitcode, ClangProcess::Capture::Output, seconds).finish(),
                        backEndFlags(cc1, object)};
  if (llvm::none_of(flags, savesFiles) && llvm::none_of(cc1, [](const std::string &word) {
        return word.starts_with("-debug-info-kind=");
      }))
    result.withLines.emplace(with({"-S", "-gdwarf", "-gline-tables-only", "-fverbose-asm"}),
                             ClangProcess::Capture::OutputAlone, seconds);
  return result;
}

} // namespace cglens::record
