// Puts a test plugin's pass into the pipeline, after the one that -plant-after names.
#pragma once

#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>

namespace cglens::test {

// NOLINTBEGIN(bugprone-throwing-static-initialization): this is how a plugin makes itself known.
inline llvm::cl::opt<std::string> what("plant");
inline llvm::cl::opt<std::string> after("plant-after");
inline llvm::cl::opt<std::string> passName("plant-pass", llvm::cl::init("planter"));

inline const llvm::RegisterTargetPassConfigCallback Placement([](auto &, auto &,
                                                                 llvm::TargetPassConfig *config) {
  const llvm::PassRegistry &registry = *llvm::PassRegistry::getPassRegistry();
  if (!after.empty())
    config->insertPass(registry.getPassInfo(after)->getTypeInfo(),
                       registry.getPassInfo(passName)->getTypeInfo());
});
// NOLINTEND(bugprone-throwing-static-initialization)

} // namespace cglens::test
