// Which instruction a fixup belongs to. The assembler finds that a branch cannot reach only when
// the whole module is laid out, long after the instruction was emitted.
#pragma once

#include "engine/record/error_log.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class MCFragment;
class MCStreamer;
} // namespace llvm

namespace cglens::record {

class FixupOwners {
public:
  /// Runs `emit`, and gives to `site` the bytes that it adds to an object file.
  void watch(llvm::MCStreamer &streamer, const ErrorLog::Site &site,
             llvm::function_ref<void()> emit);
  std::optional<ErrorLog::Site> ownerOf(const llvm::MCFragment &fragment, std::size_t offset) const;

private:
  struct Bytes {
    std::size_t begin = 0;
    std::size_t end = 0;
    ErrorLog::Site site;
  };

  llvm::DenseMap<const llvm::MCFragment *, std::vector<Bytes>> fragments_;
};

} // namespace cglens::record
