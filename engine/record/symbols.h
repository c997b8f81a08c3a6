// The names of what lies at an address, from the symbol tables of the recorder and its plugins.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <map>
#include <string>

namespace cglens::record {

/// Names each address by the function that it lies in, or has just been called from.
void nameFunctions(std::map<const void *, std::string> &names);

/// Gives each vtable of the program or plugin that holds `address`.
void forEachVtable(
    const void *address,
    llvm::function_ref<void(llvm::StringRef symbol, void *const *begin, std::size_t words)> visit);

/// Of one of the recorder's own symbols, even one that is local to its file. Null if there is none.
void *addressOfSymbol(const char *name);

/// Demangled, without parameters or "llvm::".
std::string functionName(const std::string &symbol);
/// Without "llvm::" and "(anonymous namespace)::".
std::string plainName(std::string name);

} // namespace cglens::record
