// LLVM's pass manager, which also numbers the boundaries between the passes that it is given and
// puts the workbench at those that an experiment edits at.
#pragma once

#include "engine/trace/experiment.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/LegacyPassManager.h>

#include <span>

namespace cglens::record {

class Pipeline : public llvm::legacy::PassManager {
public:
  /// `edits` must outlive this.
  explicit Pipeline(std::span<const trace::WorkbenchEdit> edits) : edits_(edits) {}

  void add(llvm::Pass *pass) override;
  /// See trace::PassInfo.
  std::optional<std::uint32_t> boundaryAfter(const llvm::Pass &pass) const;

private:
  std::span<const trace::WorkbenchEdit> edits_; ///< Those that have no pass yet.
  std::uint32_t added_ = 0;
  llvm::DenseMap<const llvm::Pass *, std::uint32_t> boundaries_;
};

} // namespace cglens::record
