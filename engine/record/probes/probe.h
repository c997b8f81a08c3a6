// A probe stands between LLVM's callers and one of its functions, by the linker's --wrap.
//
//   CGLENS_PROBE(transfer, "_ZN4llvm...", void, MachineBasicBlock *to, MachineBasicBlock *from) {
//     transfer(to, from); // LLVM's own.
//   }
//
// The build reads the wrapped symbols back out of the compiled probes, so each is named once. A
// call from the object file that defines the function is not wrapped.
#pragma once

#include "engine/record/probes/passing_on.h"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace cglens::record {

class ProbeCount {
public:
  /// `missing` is the symbol, if this LLVM does not have it. The probe then never fires.
  explicit ProbeCount(const char *name, const char *missing = nullptr) noexcept;

protected:
  void count() { ++fired_; }

private:
  friend void reportProbes();
  friend std::vector<std::string> missingProbes();

  const char *name_;
  const char *missing_;
  std::size_t fired_ = 0;
  const ProbeCount *next_;
};

template <auto Real> class Probe : ProbeCount {
public:
  using ProbeCount::ProbeCount;

  template <class... Argument> decltype(auto) operator()(Argument &&...arguments) {
    count();
    const PassingOn mark;
    return Real(std::forward<Argument>(arguments)...);
  }
  static const void *original() { return reinterpret_cast<const void *>(Real); }
};

/// The functions that this LLVM lacks, by their names.
std::vector<std::string> missingProbes();

/// If CGLENS_COUNT_PROBES is set, prints each probe's name and how often it fired.
void reportProbes();

} // namespace cglens::record

#define CGLENS_PROBE(name, symbol, Result, ...)                                                    \
  [[gnu::weak]] Result name##Real(__VA_ARGS__) asm("__real_" symbol);                              \
  Result name##Wrapped(__VA_ARGS__) asm("__wrap_" symbol);                                         \
  static Probe<name##Real> name(#name, &name##Real != nullptr ? nullptr : (symbol));               \
  Result name##Wrapped(__VA_ARGS__)
