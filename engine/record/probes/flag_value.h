// The value of one of LLVM's own flags, for a probe that must know a limit which LLVM keeps there.
#pragma once

#include <llvm/Support/CommandLine.h>

namespace cglens::record {

/// Absent if this LLVM has no such flag of that type.
template <class T> std::optional<T> flagValue(llvm::StringRef name) {
  const auto *flag =
      dynamic_cast<llvm::cl::opt<T> *>(llvm::cl::getRegisteredOptions().lookup(name));
  return flag != nullptr ? std::optional<T>(flag->getValue()) : std::nullopt;
}

} // namespace cglens::record
