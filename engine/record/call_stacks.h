// Which of LLVM's functions are running. Stacks are kept as addresses, and named at the end.
#pragma once

#include "engine/trace/run.h"

#include <llvm/ADT/DenseMap.h>
#include <map>

namespace cglens::record {

class CallStacks {
public:
  /// The index of the caller's stack. Cheap for one that has been met before.
  std::uint32_t capture() { return keep(glimpse()); }
  /// The same, for a stack that may never be wanted. It has no names unless it is kept.
  std::uint32_t glimpse();
  std::uint32_t keep(std::uint32_t index) { return kept_[index] = true, index; }
  /// A glimpse of one function alone.
  std::uint32_t at(const void *function);
  trace::CallStacks named() const;

  /// All of the caller's stack that has names, less the recorder's own functions unless asked.
  static std::vector<std::string> current(bool withOwn = false);
  /// For the handler of a fatal signal: the fault lies in the recorder's code, or in what that
  /// called for its own ends.
  static bool faultIsOwn();
  /// Whether the stack can be unwound from here out to that address. It allocates nothing, so a
  /// signal handler may ask and then return.
  static bool reaches(std::uintptr_t frame);

  struct Frame {
    const void *address = nullptr;
    const void *const *slot = nullptr; ///< Where the stack holds it, on CPUs that push it.
    bool interrupted = false;          ///< By a signal.
  };

private:
  std::vector<std::vector<Frame>> stacks_;
  std::vector<bool> kept_;
  llvm::DenseMap<const void *, std::vector<std::uint32_t>> byDepth_;
  std::map<std::vector<const void *>, std::uint32_t> byAddresses_;
};

} // namespace cglens::record
