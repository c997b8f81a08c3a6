// A probe of a virtual function, whoever overrides it. It takes the function's place in the table
// of each class that it is attached to, so it reaches targets whose symbols it cannot name.
//
//   CGLENS_VIRTUAL_PROBE(spill, Spills, &Spiller::spill, void, Spiller *spiller, Edit *edit) {
//     spill(spiller, edit); // The class's own.
//   }
//   spill.attach(object);
//
// Its slot is checked at start-up. While its feature is off, attaching does nothing.
#pragma once

#include "engine/record/probes/features.h"
#include "engine/record/probes/probe.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>

#include <bit>

namespace cglens::record {

/// A place in the table of one class.
struct VirtualSlot {
  void **table = nullptr;
  std::size_t index = 0;
};

/// For a class that no header declares: where the table symbol holds `function`, if it does.
std::optional<VirtualSlot> findSlot(void **symbol, const void *function);

/// Absent if the member function, given as its two words, is not virtual.
std::optional<std::size_t> slotIndexOf(std::array<std::uintptr_t, 2> method, std::size_t skew = 0);

template <class Method> std::array<std::uintptr_t, 2> wordsOf(Method method) {
  return std::bit_cast<std::array<std::uintptr_t, 2>>(method);
}

class VirtualSlots {
public:
  /// In the class of `object`, which must be the very subobject that declares the method.
  template <class Object> void attach(const Object &object) {
    if (index_)
      attachAt({tableOf(&object), *index_});
  }
  void attachAt(VirtualSlot slot);
  /// The function whose place it has taken.
  void *original(const void *object) const { return originals_.lookup(tableOf(object)); }

protected:
  VirtualSlots(void *probe, Feature feature, std::optional<std::size_t> index) noexcept
      : probe_(probe), feature_(feature), index_(index) {}

private:
  static void **tableOf(const void *object) { return *static_cast<void **const *>(object); }

  void *probe_;
  Feature feature_;
  std::optional<std::size_t> index_;
  llvm::SmallDenseMap<void **, void *> originals_;
};

template <class Signature> class VirtualProbe;

template <class Result, class Self, class... Parameter>
class VirtualProbe<Result(Self *, Parameter...)> : ProbeCount, public VirtualSlots {
public:
  using Function = Result(Self *, Parameter...);

  VirtualProbe(const char *name, Function *probe, Feature feature,
               std::optional<std::size_t> index = {}) noexcept
      : ProbeCount(name), VirtualSlots(reinterpret_cast<void *>(probe), feature, index) {}

  Result operator()(Self *self, Parameter... arguments) {
    count();
    const auto real = reinterpret_cast<Function *>(original(self));
    const PassingOn mark;
    return real(self, arguments...);
  }

  /// A probe that had fewer parameters than LLVM's function would pass rubbish on for the rest.
  template <class Returned, class Class, class... Wanted>
  static constexpr bool passesAllOf(Returned (Class::*)(Wanted...)) {
    return sizeof...(Parameter) >= sizeof...(Wanted);
  }
  template <class Returned, class Class, class... Wanted>
  static constexpr bool passesAllOf(Returned (Class::*)(Wanted...) const) {
    return sizeof...(Parameter) >= sizeof...(Wanted);
  }
};

} // namespace cglens::record

#define CGLENS_VIRTUAL_PROBE(name, feature, method, Result, ...)                                   \
  CGLENS_CHECK(name##Check, feature) {                                                             \
    return slotIndexOf(wordsOf(method), skew)                                                      \
               ? ""                                                                                \
               : llvm::StringRef(#method).ltrim('&').str() + " has no slot in a vtable";           \
  }                                                                                                \
  static_assert(VirtualProbe<Result(__VA_ARGS__)>::passesAllOf(method));                           \
  static Result name##Wrapped(__VA_ARGS__);                                                        \
  static VirtualProbe<Result(__VA_ARGS__)> name("virtual:" #name, name##Wrapped, Feature::feature, \
                                                slotIndexOf(wordsOf(method)));                     \
  static Result name##Wrapped(__VA_ARGS__)

/// For a class that no header declares. The caller finds the slot, and checks that it can.
#define CGLENS_SLOT_PROBE(name, feature, Result, ...)                                              \
  static Result name##Wrapped(__VA_ARGS__);                                                        \
  static VirtualProbe<Result(__VA_ARGS__)> name("virtual:" #name, name##Wrapped,                   \
                                                Feature::feature);                                 \
  static Result name##Wrapped(__VA_ARGS__)
