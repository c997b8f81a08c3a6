// What a pass may do to values.
#pragma once

#include "engine/trace/run.h"

#include <span>

namespace cglens::analysis::flow {

enum class Licence : std::uint8_t {
  Any,
  /// One of LLVM's that moves, copies, merges or allocates. It may still have the target put one
  /// instruction for another.
  Rearranges,
  Nothing ///< The user has said that it preserves them.
};

bool isAllocator(const trace::PassInfo &pass);
/// `preserving` are the passes that the user has named.
Licence licenceOf(const trace::PassInfo &pass, std::span<const std::string> preserving);

} // namespace cglens::analysis::flow
