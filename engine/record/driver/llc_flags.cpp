#include "engine/record/driver/llc_flags.h"

#include "engine/record/driver/bad_input.h"
#include "engine/record/driver/plugins.h"
#include "engine/trace/unknown_name.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Pass.h>

namespace cglens::record {
namespace {

bool takesValue(const LlcFlag &flag) {
  return flag.option != nullptr ? flag.option->getValueExpectedFlag() == llvm::cl::ValueRequired
                                : llvm::is_contained({"o", "load", "load-pass-plugin"}, flag.name);
}

void checkPass(llvm::StringRef name) {
  llvm::PassRegistry &registry = *llvm::PassRegistry::getPassRegistry();
  if (name.empty() || registry.getPassInfo(name) != nullptr)
    return;
  struct Names : llvm::PassRegistrationListener {
    std::vector<std::string> all;
    void passEnumerate(const llvm::PassInfo *info) override {
      all.push_back(info->getPassArgument().str());
    }
  } names;
  registry.enumerateWith(&names);
  throw BadInput(unknownName("pass", name, std::move(names.all)));
}

void check(const LlcFlag &flag) {
  if (flag.name.empty())
    throw BadInput(flag.word.starts_with('@')
                       ? "cannot read the flags in " + flag.word.substr(1)
                       : "'" + flag.word + "' is not a flag; the input goes before '--'");
  if (const std::string refusal = refusalOf(flag.name); !refusal.empty())
    throw BadInput("-" + flag.name + " is not taken: " + refusal);
  if (flag.option == nullptr) {
    std::vector<std::string> valid;
    for (const auto &entry : llvm::cl::getRegisteredOptions())
      valid.push_back("-" + entry.second->ArgStr.str());
    throw BadInput(unknownName("flag", "-" + flag.name, std::move(valid)));
  }
  const llvm::StringRef value = llvm::StringRef(flag.word).split('=').second;
  if (llvm::is_contained({"start-before", "start-after", "stop-before", "stop-after"}, flag.name))
    checkPass(value.split(',').first);
  if (flag.name == "run-pass")
    for (const llvm::StringRef pass : llvm::split(value, ','))
      if (pass != "none")
        checkPass(pass);
}

} // namespace

std::vector<LlcFlag> splitLlcFlags(const std::vector<std::string> &words) {
  const auto &options = llvm::cl::getRegisteredOptions();
  std::vector<LlcFlag> flags;
  for (auto word = words.begin(); word != words.end(); ++word) {
    LlcFlag &flag = flags.emplace_back(LlcFlag{.word = *word});
    if (!word->starts_with('-'))
      continue;
    flag.name = llvm::StringRef(*word).ltrim('-').split('=').first;
    flag.option = options.lookup(flag.name);
    if (flag.option == nullptr && flag.name.size() == 2 && flag.name[0] == 'O') {
      flag.name = "O";
      flag.option = options.lookup(flag.name);
    } else if (takesValue(flag) && word->find('=') == std::string::npos &&
               word + 1 != words.end()) {
      flag.word += "=" + *++word;
    }
  }
  return flags;
}

std::string refusalOf(llvm::StringRef name) {
  const auto isOneOf = [&](std::initializer_list<llvm::StringRef> names) {
    return llvm::is_contained(names, name);
  };
  if (name == "o")
    return "name the output with --emit";
  if (name == "load-pass-plugin")
    return "it is for the new pass manager; use -load";
  if (isOneOf(
          {"enable-new-pm", "passes", "p", "regalloc-npm", "verify-each", "debug-pass-manager"}))
    return "cglens records the legacy pass manager, which is llc's default";
  if (isOneOf({"compile-twice", "time-compilations"}))
    return "a trace holds one compilation";
  if (isOneOf({"time-trace", "time-trace-file", "time-trace-granularity", "save-stats"}))
    return "its figures would measure the recording too";
  return {};
}

void applyLlcFlags(const std::vector<std::string> &words) {
  // First, as a plugin brings flags and passes of its own.
  for (const LlcFlag &flag : splitLlcFlags(words))
    if (flag.name == "load")
      loadPlugin(llvm::StringRef(flag.word).split('=').second.str());
  const std::vector<LlcFlag> flags = splitLlcFlags(words);
  std::vector<const char *> arguments{"llc"};
  for (const LlcFlag &flag : flags) {
    if (flag.name == "load")
      continue;
    check(flag);
    arguments.push_back(flag.word.c_str());
  }
  // An option reports a bad value straight to standard error, whatever stream it is given.
  if (!llvm::cl::ParseCommandLineOptions(static_cast<int>(arguments.size()), arguments.data(), "",
                                         &llvm::errs()))
    throw BadInput("a flag has a value that llc does not take");
}

} // namespace cglens::record
