// The value of one of LLVM's own flags, for a probe that must know a limit which LLVM keeps there.
#pragma once

#include "engine/record/probes/dynamic_class.h"

#include <llvm/Support/CommandLine.h>

namespace cglens::record {

/// Absent if this LLVM has no such flag of that type.
template <class T> std::optional<T> flagValue(llvm::StringRef name) {
  const char *type = std::is_same_v<T, bool>  ? "cl::opt<bool, false,"
                     : std::is_same_v<T, int> ? "cl::opt<int, false,"
                                              : "cl::opt<unsigned int, false,";
  static_assert(llvm::is_one_of<T, bool, int, unsigned>::value);
  const llvm::cl::Option *flag = llvm::cl::getRegisteredOptions().lookup(name);
  if (flag == nullptr || !DynamicClass(*flag).name().starts_with(type))
    return std::nullopt;
  return static_cast<const llvm::cl::opt<T> *>(flag)->getValue();
}

} // namespace cglens::record
