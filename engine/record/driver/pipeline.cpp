#include "engine/record/driver/pipeline.h"

#include "engine/record/workbench/workbench.h"

#include <llvm/Pass.h>
#include <llvm/PassInfo.h>

namespace cglens::record {

void Pipeline::add(llvm::Pass *pass) {
  const llvm::PassInfo *info = llvm::Pass::lookupPassInfo(pass->getPassID());
  // The manager deletes an analysis that it has already. Verifiers and printers come and go with
  // flags that change no code.
  if (pass->getAsImmutablePass() != nullptr ||
      (info != nullptr &&
       (info->isAnalysis() || llvm::is_contained({"verify", "machineverifier", "print-function",
                                                  "print-module", "machineinstr-printer"},
                                                 info->getPassArgument()))))
    return PassManager::add(pass);
  std::size_t due = 0;
  while (due < edits_.size() && edits_[due].boundary == added_)
    ++due;
  if (due > 0) {
    llvm::Pass *bench = makeWorkbench(edits_.first(due));
    edits_ = edits_.subspan(due);
    boundaries_[bench] = added_;
    PassManager::add(bench);
  }
  boundaries_[pass] = ++added_;
  PassManager::add(pass);
}

std::optional<std::uint32_t> Pipeline::boundaryAfter(const llvm::Pass &pass) const {
  const auto found = boundaries_.find(&pass);
  return found != boundaries_.end() ? std::optional(found->second) : std::nullopt;
}

} // namespace cglens::record
