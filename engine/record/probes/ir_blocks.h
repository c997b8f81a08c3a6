// Lets the probe of one of LLVM's utilities quieten the probes of the primitive edits inside it.
#pragma once

namespace cglens::record {

/// While set, edits of IR blocks and terminators are not read one by one. Replaced values still
/// are.
inline bool blockEditsAreOne = false;

} // namespace cglens::record
