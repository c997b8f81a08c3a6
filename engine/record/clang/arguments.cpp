#include "engine/record/clang/arguments.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>

#include <filesystem>

namespace cglens::record {

Arguments::Arguments(const std::vector<std::string> &words)
    : cc1_(!words.empty() && words.front() == "-cc1") {
  std::vector<const char *> pointers(words.size());
  std::ranges::transform(words, pointers.begin(), &std::string::c_str);
  const llvm::opt::InputArgList list(pointers.data(), pointers.data() + pointers.size());
  const llvm::opt::OptTable &table = getDriverOptTable();
  const llvm::opt::Visibility visible(cc1_ ? options::CC1Option : options::ClangOption);
  for (unsigned next = cc1_ ? 1 : 0; next < words.size();) {
    const unsigned first = next;
    if (words[next].empty()) {
      ++next;
    } else if (const auto parsed = table.ParseOneArg(list, next, visible)) {
      all_.push_back({parsed->getOption().getUnaliasedOption(),
                      {words.begin() + first, words.begin() + next},
                      {parsed->getValues().begin(), parsed->getValues().end()}});
    } else { // It lacks its value.
      all_.push_back({table.getOption(options::OPT_UNKNOWN), {words.begin() + first, words.end()}});
      return;
    }
  }
}

std::vector<std::string> Arguments::words() const {
  std::vector<std::string> words(cc1_ ? 1 : 0, "-cc1");
  for (const Argument &one : all_)
    llvm::append_range(words, one.words);
  return words;
}

const Argument *Arguments::last(options::ID id) const {
  for (const Argument &one : llvm::reverse(all_))
    if (one.is(id))
      return &one;
  return nullptr;
}

bool Arguments::names(const Argument &argument, const std::string &path) const {
  const Argument *folder = last(options::OPT_working_directory);
  std::error_code missing;
  return argument.isInput() && argument.values.size() == 1 &&
         std::filesystem::equivalent(
             std::filesystem::path(folder != nullptr ? folder->values.front() : "") /
                 argument.values.front(),
             path, missing);
}

std::string Arguments::erase(llvm::function_ref<bool(const Argument &)> unwanted) {
  std::vector<std::string> gone;
  std::vector<Argument> kept;
  for (const Argument &one : all_)
    if (unwanted(one))
      llvm::append_range(gone, one.words);
    else
      kept.push_back(one);
  all_ = std::move(kept);
  return llvm::join(gone, " ");
}

} // namespace cglens::record
