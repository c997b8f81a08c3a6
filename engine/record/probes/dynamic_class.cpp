#include "engine/record/probes/dynamic_class.h"

#include "engine/record/symbols.h"

#include <llvm/Demangle/Demangle.h>

#include <fmt/format.h>
#include <unordered_map>

namespace cglens::record {
namespace {

constexpr std::size_t TableHead = 2; // The offset of the object, and its type, or null.

struct Vtable {
  llvm::StringRef symbol;
  llvm::ArrayRef<void *> words;
};

/// By where they begin.
std::map<void *const *, Vtable> &vtables() {
  static std::map<void *const *, Vtable> all;
  return all;
}

const Vtable *vtableAround(void *const *table) {
  const auto find = [&]() -> const Vtable * {
    const auto next = vtables().upper_bound(table);
    return next != vtables().begin() && table < std::prev(next)->second.words.end()
               ? &std::prev(next)->second
               : nullptr;
  };
  if (find() == nullptr)
    forEachVtable(static_cast<const void *>(table),
                  [](llvm::StringRef symbol, void *const *begin, std::size_t words) {
                    vtables().try_emplace(begin, Vtable{symbol, {begin, words}});
                  });
  return find();
}

using Methods = std::vector<std::pair<std::size_t, const void *>>;

/// The slots that a class of LLVM's fills with functions of its own.
Methods ownMethodsOf(std::string_view base) {
  const std::string symbol = fmt::format("_ZTVN4llvm{}{}E", base.size(), base);
  const auto entry =
      llvm::find_if(vtables(), [&](const auto &one) { return one.second.symbol == symbol; });
  if (entry == vtables().end())
    return {};
  const llvm::ArrayRef<void *> slots = entry->second.words.drop_front(TableHead);
  const auto inside = [](const void *function) { return static_cast<const char *>(function) + 1; };
  std::map<const void *, std::string> names;
  for (const void *function : slots)
    names[inside(function)];
  nameFunctions(names);
  Methods methods;
  for (const auto &[index, function] : llvm::enumerate(slots))
    if (names[inside(function)].starts_with(std::string(base) + "::"))
      methods.emplace_back(index, function);
  return methods;
}

} // namespace

DynamicClass::DynamicClass(void *const *table) {
  static std::unordered_map<void *const *, Known> classes;
  const auto [entry, isNew] = classes.try_emplace(table);
  known_ = &entry->second;
  if (const Vtable *vtable = isNew ? vtableAround(table) : nullptr)
    *known_ = {
        plainName(llvm::demangle("_Z" + vtable->symbol.drop_front(4).split('.').first.str())),
        {table, vtable->words.end()}};
}

std::string DynamicClass::shortName() const {
  const std::string_view outer = std::string_view(name()).substr(0, name().find('<'));
  return name().empty() ? "unnamed" : name().substr(outer.rfind(':') + 1);
}

bool DynamicClass::isKindOf(std::string_view base) const {
  for (const auto &[asked, answer] : known_->kinds)
    if (asked == base)
      return answer;
  static std::map<std::string_view, Methods> bases;
  const bool same = name() == base;
  if (!same && !bases.contains(base))
    bases[base] = ownMethodsOf(base);
  const bool answer =
      same || llvm::any_of(bases[base], [&](const auto &method) {
        return method.first < known_->slots.size() && known_->slots[method.first] == method.second;
      });
  return known_->kinds.emplace_back(base, answer).second;
}

} // namespace cglens::record
