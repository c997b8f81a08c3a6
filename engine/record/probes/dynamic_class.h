// The class of one of LLVM's objects. LLVM is usually built without RTTI, so this goes by the
// symbol of the object's vtable.
#pragma once

#include "engine/trace/spelling.h"

#include <llvm/ADT/StringRef.h>

namespace cglens::record {

class DynamicClass {
public:
  template <class Object>
    requires std::is_polymorphic_v<Object>
  explicit DynamicClass(const Object &object)
      : DynamicClass(*reinterpret_cast<void *const *const *>(std::addressof(object))) {}
  /// From the first word of an object.
  explicit DynamicClass(void *const *table);

  /// As in "cl::opt<int, false, cl::parser<int>>". Empty if a plugin's symbols are stripped.
  const std::string &name() const { return known_->name; }
  /// Without its scope; "unnamed" if it has no name.
  std::string shortName() const;
  /// Of a class in the namespace llvm: this is that class, or has inherited a method from it.
  bool isKindOf(std::string_view base) const;

  struct Known {
    std::string name;
    llvm::ArrayRef<void *> slots;
    llvm::SmallVector<std::pair<std::string_view, bool>, 2> kinds;
  };

private:
  Known *known_;
};

/// In place of dynamic_cast. `Derived` must define a virtual function that its heirs leave alone.
template <class Derived, class Base> Derived *ifKindOf(Base &object) {
  return DynamicClass(object).isKindOf(trace::nameOfType<std::remove_const_t<Derived>>())
             ? static_cast<Derived *>(&object)
             : nullptr;
}

} // namespace cglens::record
