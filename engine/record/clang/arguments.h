// A command line of clang's, taken apart by clang's own table of options.
#pragma once

#include "engine/record/clang/clang_version.h"

#include <llvm/Option/Option.h>

namespace cglens::record {

struct Argument {
  llvm::opt::Option option; ///< Never an alias.
  std::vector<std::string> words;
  std::vector<std::string> values;

  bool is(options::ID id) const { return option.matches(id); }
  bool isInput() const { return is(options::OPT_INPUT) || is(options::OPT__DASH_DASH); }
};

/// It asks for something other than assembly or an object file.
inline bool choosesOtherOutput(const Argument &argument) {
  return argument.is(options::OPT_Action_Group) && !argument.is(options::OPT_S) &&
         !argument.is(options::OPT_c) && !argument.is(options::OPT_emit_obj);
}

class Arguments {
public:
  /// After a first "-cc1" they are the compiler proper's, and else the driver's.
  explicit Arguments(const std::vector<std::string> &words);

  bool isCc1() const { return cc1_; }
  const std::vector<Argument> &all() const { return all_; }
  /// With the first "-cc1", if there was one.
  std::vector<std::string> words() const;
  /// The last of that option or group. May be null.
  const Argument *last(options::ID id) const;
  bool has(options::ID id) const { return last(id) != nullptr; }
  /// The argument is the file at `path`, under whatever name.
  bool names(const Argument &argument, const std::string &path) const;

  /// Gives the words that were removed.
  std::string erase(llvm::function_ref<bool(const Argument &)> unwanted);
  std::string erase(options::ID id) {
    return erase([id](const Argument &one) { return one.is(id); });
  }

private:
  bool cc1_;
  std::vector<Argument> all_;
};

} // namespace cglens::record
