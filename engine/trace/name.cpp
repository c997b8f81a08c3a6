#include "engine/trace/name.h"

#include "engine/trace/storage/allowance.h"

#include <mutex>
#include <unordered_map>

namespace cglens::trace {

class Name::Table {
public:
  std::uint32_t add(std::string_view text) {
    constexpr std::size_t BytesOfEntry = 96;
    const std::scoped_lock lock(mutex_);
    if (const auto known = numbers_.find(text); known != numbers_.end())
      return known->second;
    Allowance::charge(BytesOfEntry + text.size());
    const auto number = static_cast<std::uint32_t>(numbers_.size() + 1);
    if (number / ShelfSize == shelves.size())
      throw TraceError("the traces that have been opened hold too many names; start cglens again");
    Shelf *&shelf = shelves[number / ShelfSize];
    if (shelf == nullptr)
      shelf = new Shelf;
    numbers_.emplace((*shelf)[number % ShelfSize] = text, number);
    return number;
  }

private:
  std::mutex mutex_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
};

std::uint32_t Name::numberOf(std::string_view text) {
  static Table &table = *new Table; // Never destroyed, as threads may outlive `main`.
  thread_local std::array<std::uint32_t, 4096> recent{};
  std::uint32_t &number = recent[std::hash<std::string_view>()(text) % recent.size()];
  if (at(number) != text)
    number = table.add(text);
  return number;
}

} // namespace cglens::trace
