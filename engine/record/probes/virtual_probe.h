// A probe of a virtual function, whoever overrides it. It takes the function's place in the table
// of each class that it is attached to, so it reaches targets whose symbols it cannot name.
//
//   CGLENS_VIRTUAL_PROBE(spill, void, Spiller *spiller, LiveRangeEdit *edit) {
//     spill(spiller, edit); // The class's own.
//   }
//   spill.attach(object, &Spiller::spill);
#pragma once

#include "engine/record/probes/probe.h"

#include <llvm/ADT/DenseMap.h>

#include <bit>

namespace cglens::record {

class VirtualSlots {
public:
  /// In the class of `object`, which must be the very subobject that declares `method`.
  template <class Object, class Method> void attach(const Object &object, Method method) {
    // In the Itanium ABI a pointer to a virtual member starts with its offset in the table. On
    // some CPUs that has its lowest bit set.
    const auto offset = std::bit_cast<std::array<std::uintptr_t, 2>>(method)[0];
    replace(tableOf(&object), offset / sizeof(void *));
  }
  /// In the class with this table symbol, wherever that holds `function`.
  void attachByValue(void **symbol, void *function);

protected:
  explicit VirtualSlots(void *probe) noexcept : probe_(probe) {}
  void *original(const void *object) const { return originals_.lookup(tableOf(object)); }

private:
  static void **tableOf(const void *object) { return *static_cast<void **const *>(object); }
  void replace(void **table, std::size_t slot);

  void *probe_;
  llvm::SmallDenseMap<void **, void *> originals_;
};

template <class Signature> class VirtualProbe;

template <class Result, class Self, class... Parameter>
class VirtualProbe<Result(Self *, Parameter...)> : ProbeCount, public VirtualSlots {
public:
  using Function = Result(Self *, Parameter...);
  VirtualProbe(const char *name, Function *probe) noexcept
      : ProbeCount(name), VirtualSlots(reinterpret_cast<void *>(probe)) {}

  Result operator()(Self *self, Parameter... arguments) {
    count();
    return reinterpret_cast<Function *>(original(self))(self, arguments...);
  }
};

} // namespace cglens::record

#define CGLENS_VIRTUAL_PROBE(name, Result, ...)                                                    \
  static Result name##Wrapped(__VA_ARGS__);                                                        \
  static VirtualProbe<Result(__VA_ARGS__)> name("virtual:" #name, name##Wrapped);                  \
  static Result name##Wrapped(__VA_ARGS__)
