#include "engine/record/probes/virtual_probe.h"

#include <llvm/Support/ErrorHandling.h>

#include <sys/mman.h>
#include <unistd.h>

namespace cglens::record {

void VirtualSlots::replace(void **table, std::size_t slot) {
  if (!originals_.try_emplace(table, table[slot]).second)
    return;
  // The loader makes the tables read-only once it has filled them in.
  char *address = reinterpret_cast<char *>(table + slot);
  const auto pageSize = static_cast<std::size_t>(getpagesize());
  if (mprotect(address - reinterpret_cast<std::uintptr_t>(address) % pageSize, pageSize,
               PROT_READ | PROT_WRITE) != 0)
    llvm::report_fatal_error("the system does not let cglens probe a virtual function");
  table[slot] = probe_;
}

// The symbol holds a table for each base, headed by the base's offset and the class's type.
void VirtualSlots::attachByValue(void **symbol, void *function) {
  if (symbol == nullptr || function == nullptr)
    return;
  const void *type = symbol[1];
  void **table = symbol + 2;
  void **slot = table;
  for (; *slot != function && *slot != probe_; ++slot)
    if (*slot == type)
      table = slot + 1;
  replace(table, static_cast<std::size_t>(slot - table));
}

} // namespace cglens::record
