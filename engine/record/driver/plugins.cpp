#include "engine/record/driver/plugins.h"

#include "engine/record/driver/bad_input.h"

#include <llvm/Support/FileSystem.h>

#include <dlfcn.h>

#include <filesystem>

namespace cglens::record {
namespace {

void load(const std::string &path) {
  if (dlopen(path.c_str(), RTLD_GLOBAL | RTLD_NOW) == nullptr)
    throw BadInput(std::string("cannot load ") + dlerror());
}

} // namespace

void loadPlugin(const std::string &path) {
  load(llvm::sys::fs::getMainExecutable(nullptr, nullptr) + "-probes.so");
  // Without a slash, the loader would search its own folders and not this one.
  load(std::filesystem::absolute(path));
}

} // namespace cglens::record
