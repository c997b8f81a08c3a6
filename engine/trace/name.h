// A text that many things share, such as an opcode. It takes four bytes, and is copied and compared
// as a number is. It is read, ordered and stored as a std::string is.
//
// The texts lie in one table, which all threads share and which lasts as long as the process.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace cglens::trace {

class Name;

template <class T>
concept PlainText = !std::is_same_v<T, Name> && std::is_convertible_v<const T &, std::string_view>;

class Name {
public:
  constexpr Name() = default;
  explicit Name(std::string_view text) : number_(text.empty() ? 0 : numberOf(text)) {}
  Name(const char *literal) : Name(std::string_view(literal)) {}

  const std::string &text() const { return at(number_); }
  operator const std::string &() const { return text(); }
  operator std::string_view() const { return text(); }

  bool empty() const { return number_ == 0; }
  // NOLINTBEGIN(readability-identifier-naming): they are those of a string.
  bool starts_with(std::string_view start) const { return text().starts_with(start); }
  bool ends_with(std::string_view end) const { return text().ends_with(end); }
  // NOLINTEND(readability-identifier-naming)

  bool operator==(const Name &) const = default;
  auto operator<=>(const Name &other) const { return text() <=> other.text(); }
  template <PlainText T> bool operator==(const T &other) const {
    return std::string_view(text()) == std::string_view(other);
  }
  template <PlainText T> friend std::string operator+(Name name, const T &rest) {
    return std::string(name.text()).append(rest);
  }
  template <PlainText T> friend std::string operator+(const T &start, Name name) {
    return std::string(start) + name.text();
  }

private:
  class Table;
  static constexpr std::uint32_t ShelfSize = 1024;
  using Shelf = std::array<std::string, ShelfSize>;

  static const std::string &at(std::uint32_t number) {
    return number == 0 ? Blank : (*shelves[number / ShelfSize])[number % ShelfSize];
  }
  /// Throws TraceError if the text is new, and there is no room for it.
  static std::uint32_t numberOf(std::string_view text);

  /// A text never moves, so it is read without a lock.
  static inline std::array<Shelf *, std::size_t{1} << 15U> shelves{};
  static inline const std::string Blank;
  std::uint32_t number_ = 0;
};

} // namespace cglens::trace

template <> struct fmt::formatter<cglens::trace::Name> : fmt::formatter<std::string_view> {};
