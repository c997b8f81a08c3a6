// Assembles a copy of the emitted text, to learn where its labels land.
#pragma once

#include "engine/trace/fields.h"

#include <string>
#include <vector>

namespace llvm {
class MCAssembler;
class MCFragment;
class Module;
class TargetMachine;
} // namespace llvm

namespace cglens::record {

struct Address {
  std::uint64_t section = 0; ///< Tells one from another. 0 if the address is not known.
  std::uint64_t offset = 0;
  CGLENS_FIELDS(Address, section, offset);
};

Address addressOf(const llvm::MCAssembler &assembler, const llvm::MCFragment *fragment,
                  std::uint64_t offset);

struct TrialResult {
  std::vector<Address> addresses;
  std::string fault; ///< A clause. If there is one, there are no addresses.
  CGLENS_FIELDS(TrialResult, addresses, fault);
};

/// The labels are `prefix` and a number below `count`. An assembler that crashes on the text does
/// not end the run.
TrialResult locateLabels(const llvm::TargetMachine &machine, const llvm::Module &module,
                         const std::string &text, const std::string &prefix, std::size_t count);

} // namespace cglens::record
