#include "engine/record/clang/clang_flags.h"

#include "engine/record/clang/arguments.h"

#include <llvm/Support/Regex.h>

namespace cglens::record {
namespace {

/// It hands flags to another part of clang, past this judgement.
bool forwardsFlags(const Argument &argument) {
  if (argument.is(options::OPT_Wp_COMMA) || argument.is(options::OPT_Xpreprocessor))
    return !llvm::all_of(argument.values, [](llvm::StringRef value) {
      return value.starts_with("-D") || value.starts_with("-U");
    });
  if (argument.is(options::OPT_Wa_COMMA))
    return llvm::is_contained(argument.values, "-mllvm");
  if (argument.is(options::OPT_driver_mode))
    return !llvm::is_contained({"gcc", "g++"}, argument.values.front());
  return argument.option.getName().starts_with("X") || argument.is(options::OPT_mmlir);
}

Deed deedOf(const Argument &argument) {
  static const llvm::Regex Loading("plugin|^load$|^B$|^config|^specs|-tool=$|^ccc-");
  static const llvm::Regex SaysItWrites(
      "^(Write|Save|Export|Serialize) .*(file|result|statistics)|"
      "^File ?name (\\(or -\\) )?to (write|log)|^Directory (to|in "
      "which to) (dump|emit)");
  // These make the driver, or the compiler, choose a file's name.
  static const llvm::Regex Writing(
      "^f?save-(temps|stats|opt)|time-trace|stack-usage|opt(imization)?-record|^(ftest-)?coverage$|"
      "coverage-notes|serialize-diag|log-file|^fmodules(-cache-path=)?$|crash-diagnostics-dir|^"
      "gen-");
  static const llvm::Regex Printing("^(print-|dump|help|version|verify|###|autocomplete)");

  const llvm::StringRef name = argument.option.getName();
  if (llvm::any_of(argument.words, [](const std::string &word) { return word.starts_with('@'); }))
    return Deed::NamesFile;
  if (argument.isInput())
    return Deed::Input;
  if (argument.is(options::OPT_UNKNOWN))
    return Deed::Unknown;
  if (argument.is(options::OPT_mllvm)) {
    const LlcFlag flag = splitLlcFlags(argument.values).front();
    return flag.name.empty() && llvm::all_of(flag.word, llvm::isDigit) ? Deed::None
                                                                       : record::deedOf(flag);
  }
  if (Loading.match(name) || forwardsFlags(argument))
    return Deed::Loads;
  if (argument.is(options::OPT_M_Group) || Writing.match(name) ||
      SaysItWrites.match(argument.option.getHelpText()))
    return Deed::Writes;
  return choosesOtherOutput(argument)                ? Deed::OtherOutput
         : Printing.match(name) && name != "dumpdir" ? Deed::Prints
                                                     : Deed::None;
}

} // namespace

FileFlags judgeClangFlags(const std::vector<std::string> &words, const std::string &path) {
  Arguments arguments(withResponseFiles(words));
  FileFlags flags;
  if (arguments.isCc1()) {
    flags.kept.emplace_back("-cc1");
    arguments.erase(options::OPT_o);
  }
  std::vector<std::string> forwarded{"-cc1"};
  for (const Argument &argument : arguments.all())
    if (argument.is(options::OPT_Xclang))
      forwarded.push_back(argument.values.front());
    else if (!argument.is(options::OPT_o) || argument.values.front() != "-")
      flags.take(argument.words, arguments.names(argument, path) ? Deed::None : deedOf(argument));
  for (const Arguments inner(forwarded); const Argument &argument : inner.all()) {
    std::vector<std::string> wrapped;
    for (const std::string &word : argument.words)
      wrapped.insert(wrapped.end(), {"-Xclang", word});
    flags.take(wrapped, deedOf(argument));
  }
  return flags;
}

} // namespace cglens::record
