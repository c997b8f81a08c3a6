// What a rewrite is called on any target: by the call that made it, or else by what it did.
#pragma once

#include "engine/replay/cursor.h"

namespace cglens::analysis {

struct RewriteName {
  std::string_view name;
  std::string_view background; ///< Why a compiler does such a thing. It may be empty.
};

/// The cursor is on the step that closes the rewrite.
RewriteName rewriteName(const replay::Cursor &cursor, std::string_view call);

} // namespace cglens::analysis
