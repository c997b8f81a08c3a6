#include "engine/record/probes/virtual_probe.h"

#include <sys/mman.h>
#include <unistd.h>

namespace cglens::record {

void VirtualSlots::attachAt(VirtualSlot slot) {
  if (!isOn(feature_) || originals_.contains(slot.table))
    return;
  // The loader makes the tables read-only once it has filled them in.
  char *address = reinterpret_cast<char *>(slot.table + slot.index);
  const auto pageSize = static_cast<std::size_t>(getpagesize());
  if (mprotect(address - reinterpret_cast<std::uintptr_t>(address) % pageSize, pageSize,
               PROT_READ | PROT_WRITE) != 0)
    return turnOff(feature_, "the system does not let cglens write to a vtable");
  originals_[slot.table] = std::exchange(slot.table[slot.index], probe_);
}

// The symbol holds a table for each base, headed by the base's offset and the class's type.
std::optional<VirtualSlot> findSlot(void **symbol, const void *function) {
  constexpr std::size_t MostWords = 128; // Nothing tells a symbol's size at run time.
  if (symbol == nullptr || function == nullptr)
    return std::nullopt;
  const void *type = symbol[1];
  void **table = symbol + 2;
  for (void **slot = table; slot < symbol + MostWords; ++slot)
    if (*slot == function)
      return VirtualSlot{table, static_cast<std::size_t>(slot - table)};
    else if (*slot == type)
      table = slot + 1;
  return std::nullopt;
}

// In the Itanium ABI a pointer to a virtual member holds its offset in the table, and has the
// lowest bit of one of its words set: which one depends on the CPU.
std::optional<std::size_t> slotIndexOf(std::array<std::uintptr_t, 2> method, std::size_t skew) {
  if (skew != 0)
    method = {method[0] & ~std::uintptr_t{1}, method[1] & ~std::uintptr_t{1}}; // As if it were not.
  if (((method[0] | method[1]) & 1U) == 0)
    return std::nullopt;
  return method[0] / sizeof(void *);
}

} // namespace cglens::record
