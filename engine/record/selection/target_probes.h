// The virtual functions by which a target combines, lowers and selects a DAG's nodes.
#pragma once

namespace llvm {
class Pass;
class TargetLowering;
} // namespace llvm

namespace cglens::record {

void probeDagHooks(const llvm::TargetLowering &lowering);
/// Does nothing for a pass that has no selector of DAGs.
void probeSelector(llvm::Pass &pass);

} // namespace cglens::record
