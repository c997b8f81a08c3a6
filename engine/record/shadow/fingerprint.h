// A fast running hash. It runs over every instruction after every pass, so it must stay cheap.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/xxhash.h>

#include <bit>
#include <type_traits>

namespace cglens::record {

class Fingerprint {
public:
  /// The values of one call are mixed side by side, which is faster than one call for each.
  template <class... T> Fingerprint &add(T... values) {
    std::uint64_t sum = 0;
    std::uint64_t key = Odd;
    ((sum += fold(word(values) ^ key, Odd), key += 2 * Odd), ...);
    state_ = std::rotl(state_, 23) * Odd + sum;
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

  static constexpr std::uint64_t Odd = 0x9E3779B97F4A7C15ULL;

  static std::uint64_t fold(std::uint64_t one, std::uint64_t other) {
    const auto product = static_cast<__uint128_t>(one) * other;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
  }

  std::uint64_t state_ = 1;
};

} // namespace cglens::record
