// A fast running hash. It runs over every instruction after every pass, so it must stay cheap.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/xxhash.h>

#include <type_traits>

namespace cglens::record {

class Fingerprint {
public:
  template <class... T> Fingerprint &add(T... values) {
    (mix(word(values)), ...);
    return *this;
  }

  std::uint64_t value() const { return state_; }

private:
  template <class T> static std::uint64_t word(T value) {
    if constexpr (std::is_same_v<T, llvm::StringRef>)
      return llvm::xxh3_64bits(value);
    else if constexpr (std::is_pointer_v<T>)
      return reinterpret_cast<std::uintptr_t>(value);
    else
      return static_cast<std::uint64_t>(value);
  }

  void mix(std::uint64_t bits) {
    state_ = (state_ ^ bits) * 0x9E3779B97F4A7C15ULL;
    state_ ^= state_ >> 29U;
  }

  std::uint64_t state_ = 1;
};

} // namespace cglens::record
