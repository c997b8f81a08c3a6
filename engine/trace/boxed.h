// An optional value that is kept on the heap, for a large part that most of its owners lack. It is
// copied, compared and stored as a std::optional is.
#pragma once

#include <memory>
#include <optional>

namespace cglens::trace {

template <class T> class Boxed {
public:
  Boxed() = default;
  Boxed(std::nullopt_t) {}
  Boxed(T value) : value_(std::make_unique<T>(std::move(value))) {}
  Boxed(std::optional<T> value)
      : value_(value ? std::make_unique<T>(std::move(*value)) : nullptr) {}
  Boxed(const Boxed &other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
  Boxed(Boxed &&) noexcept = default;
  Boxed &operator=(Boxed other) noexcept {
    value_ = std::move(other.value_);
    return *this;
  }
  ~Boxed() = default;

  explicit operator bool() const { return value_ != nullptr; }
  T &operator*() { return *value_; }
  const T &operator*() const { return *value_; }
  T *operator->() { return value_.get(); }
  const T *operator->() const { return value_.get(); }
  template <class... Argument> T &emplace(Argument &&...arguments) {
    return *(value_ = std::make_unique<T>(std::forward<Argument>(arguments)...));
  }

  bool operator==(const Boxed &other) const {
    return value_ && other ? *value_ == *other : !value_ && !other;
  }

private:
  std::unique_ptr<T> value_;
};

} // namespace cglens::trace
