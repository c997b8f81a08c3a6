// llc's own flags, beside those that LLVM's libraries register, and how a list of them is read.
#pragma once

#include <llvm/Support/CommandLine.h>

#include <string>
#include <vector>

namespace cglens::record {

enum class ProfileKind : std::uint8_t { None, SampleUse };

/// Constructing it registers the flags, which can be done once in a process.
struct LlcFlags {
  template <class T> using Flag = llvm::cl::opt<T>;
  using List = llvm::cl::list<std::string>;

  Flag<std::string> language{"x"};
  Flag<std::string> triple{"mtriple"};
  Flag<char> level{"O", llvm::cl::Prefix, llvm::cl::init('2')};
  List runPasses{"run-pass", llvm::cl::CommaSeparated};
  /// Ours, not llc's: -mcpu also holds for the functions that name a CPU of their own.
  Flag<bool> overrideCpu{"override-cpu"};
  Flag<bool> noVerify{"disable-verify"};
  Flag<bool> noLibraryCalls{"disable-simplify-libcalls"};
  Flag<bool> discardNames{"discard-value-names"};
  Flag<ProfileKind> profile{
      "pgo-kind",
      llvm::cl::values(clEnumValN(ProfileKind::None, "nopgo", ""),
                       clEnumValN(ProfileKind::SampleUse, "pgo-sample-use-pipeline", ""))};

  Flag<std::string> binutils{"binutils-version"};
  Flag<bool> verboseAsm{"asm-verbose", llvm::cl::init(true)};
  Flag<bool> keepComments{"preserve-as-comments", llvm::cl::init(true)};
  Flag<bool> showEncoding{"show-mc-encoding"};
  Flag<unsigned> asmVariant{"output-asm-variant"};
  List printerOptions{"M"};
  List includeFolders{"I"};
  Flag<bool> dwarfDirectory{"dwarf-directory"};
  Flag<std::string> splitDwarfName{"split-dwarf-file"};
  Flag<std::string> splitDwarfOutput{"split-dwarf-output"};

  Flag<std::string> remarksOutput{"pass-remarks-output"};
  Flag<std::string> remarksFilter{"pass-remarks-filter"};
  Flag<std::string> remarksFormat{"pass-remarks-format", llvm::cl::init("yaml")};
  Flag<bool> remarksHotness{"pass-remarks-with-hotness"};
  Flag<std::uint64_t> remarksThreshold{"pass-remarks-hotness-threshold"};
};

/// A flag and its value as one word, as in "-mcpu=z13".
struct LlcFlag {
  std::string word;
  std::string name; ///< Empty for a word that is no flag.
  const llvm::cl::Option *option = nullptr;
};

std::vector<LlcFlag> splitLlcFlags(const std::vector<std::string> &words);

/// Why the recorder does not take this flag of llc's; empty for any other name.
std::string refusalOf(llvm::StringRef name);

/// Sets LLVM's options. Throws BadInput for an unknown flag, value or pass.
void applyLlcFlags(const std::vector<std::string> &words);

} // namespace cglens::record
