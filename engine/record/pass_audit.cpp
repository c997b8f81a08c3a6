#include "engine/record/pass_audit.h"

#include "engine/record/llvm_version.h"

#include <llvm/CodeGen/MachineModuleInfo.h>

namespace cglens::record {

static std::string textOf(const llvm::Function &function, const llvm::MachineModuleInfo &module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (const llvm::MachineFunction *code = module.getMachineFunction(function);
      code != nullptr && !code->empty())
    version::writeMir(out, module, *code);
  else
    function.print(out);
  // A group of attributes has a number in the module, which a new declaration changes.
  for (std::size_t at = 0; (at = text.find(" #", at)) != std::string::npos;) {
    at += 2;
    text.erase(at, text.find_first_not_of("0123456789", at) - at);
  }
  return text;
}

PassAudit::PassAudit() {
  if (const char *path =
          std::getenv("CGLENS_AUDIT_PASSES")) // NOLINT(concurrency-mt-unsafe): there is one thread.
    log_.open(path);
}

void PassAudit::before(const llvm::Function &function, const llvm::MachineModuleInfo &module) {
  if (log_.is_open())
    text_ = textOf(function, module);
}

void PassAudit::after(const llvm::Function &function, const llvm::MachineModuleInfo &module,
                      trace::FunctionId id, trace::PassId pass) {
  if (log_.is_open() && textOf(function, module) != text_)
    log_ << id.index() << ' ' << pass.index() << '\n' << std::flush;
}

} // namespace cglens::record
