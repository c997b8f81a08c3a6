#include "engine/record/symbols.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/MemoryBuffer.h>

#include <dlfcn.h>
#include <link.h>
#include <set>

namespace cglens::record {
namespace {

using Elf =
    llvm::object::ELFFile<llvm::object::ELFType<llvm::endianness::native, sizeof(void *) == 8>>;

const link_map *imageAt(const void *address) {
  dl_find_object found{};
  return _dl_find_object(const_cast<void *>(address), &found) == 0 ? found.dlfo_link_map : nullptr;
}

// The recorder has some hundred thousand symbols, so they are read as they lie in the file, and
// a name is looked at only if it is wanted.
template <class Visit> void forEachSymbol(const link_map &image, unsigned type, Visit visit) {
  static std::map<const link_map *, std::unique_ptr<llvm::MemoryBuffer>> files;
  std::unique_ptr<llvm::MemoryBuffer> &file = files[&image];
  if (!file)
    if (auto read = llvm::MemoryBuffer::getFile(
            *image.l_name != '\0' ? image.l_name : "/proc/self/exe", false, false))
      file = std::move(*read);
  const auto elf = file ? llvm::expectedToOptional(Elf::create(file->getBuffer())) : std::nullopt;
  if (!elf)
    return;
  const auto tables = llvm::expectedToOptional(elf->sections()).value_or(Elf::Elf_Shdr_Range());
  const auto *table = std::ranges::find(tables, SHT_SYMTAB, &Elf::Elf_Shdr::sh_type);
  if (table == tables.end())
    table = std::ranges::find(tables, SHT_DYNSYM, &Elf::Elf_Shdr::sh_type);
  if (table == tables.end())
    return;
  const llvm::StringRef strings =
      llvm::expectedToOptional(elf->getStringTableForSymtab(*table)).value_or("");
  for (const Elf::Elf_Sym &symbol :
       llvm::expectedToOptional(elf->symbols(table)).value_or(Elf::Elf_Sym_Range()))
    if (symbol.getType() == type && symbol.st_name < strings.size())
      visit(image.l_addr + symbol.st_value, symbol.st_size, strings.data() + symbol.st_name);
}

// NOLINTBEGIN(performance-no-int-to-ptr): symbol tables deal in integers.
void nameFrom(const link_map &image, std::map<const void *, std::string> &names) {
  constexpr unsigned PageBits = 12;
  llvm::DenseSet<std::uintptr_t> pages;
  for (const auto &entry : names)
    pages.insert((reinterpret_cast<std::uintptr_t>(entry.first) - 1) >> PageBits);
  forEachSymbol(image, STT_FUNC, [&](std::uintptr_t begin, std::size_t size, const char *symbol) {
    const std::uintptr_t end = begin + size;
    if (begin >> PageBits == end >> PageBits && !pages.contains(begin >> PageBits))
      return;
    // A call may be its function's last instruction, and then returns to just past the end.
    for (auto one = names.upper_bound(reinterpret_cast<const void *>(begin));
         one != names.end() && reinterpret_cast<std::uintptr_t>(one->first) <= end; ++one)
      if (one->second.empty())
        one->second = functionName(symbol);
  });
}

} // namespace

void forEachVtable(const void *address,
                   llvm::function_ref<void(llvm::StringRef, void *const *, std::size_t)> visit) {
  if (const link_map *image = imageAt(address))
    forEachSymbol(*image, STT_OBJECT,
                  [&](std::uintptr_t begin, std::size_t size, const char *name) {
                    if (size > 2 * sizeof(void *) && std::strncmp(name, "_ZTV", 4) == 0)
                      visit(name, reinterpret_cast<void *const *>(begin), size / sizeof(void *));
                  });
}

void *addressOfSymbol(const char *name) {
  std::uintptr_t found = 0;
  for (const unsigned type : {STT_FUNC, STT_OBJECT})
    forEachSymbol(*imageAt(reinterpret_cast<const void *>(addressOfSymbol)), type,
                  [&](std::uintptr_t begin, std::size_t, const char *symbol) {
                    found = std::strcmp(symbol, name) == 0 ? begin : found;
                  });
  return reinterpret_cast<void *>(found);
}
// NOLINTEND(performance-no-int-to-ptr)

void nameFunctions(std::map<const void *, std::string> &names) {
  std::set<const link_map *> images{nullptr};
  for (const auto &entry : names)
    if (const link_map *image = imageAt(entry.first); images.insert(image).second)
      nameFrom(*image, names);
}

std::string plainName(std::string name) {
  for (const std::string_view noise : {"llvm::", "(anonymous namespace)::"})
    for (std::size_t at = 0; (at = name.find(noise, at)) != std::string::npos;)
      name.erase(at, noise.size());
  return name;
}

std::string functionName(const std::string &symbol) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction())
    return symbol;
  const std::unique_ptr<char, decltype(&std::free)> full(
      demangler.getFunctionName(nullptr, nullptr), &std::free);
  return plainName(full.get());
}

} // namespace cglens::record
