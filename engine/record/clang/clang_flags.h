// Which of clang's flags a file may choose for itself, by clang's own table of them.
//
// This only makes for a clear message. Whatever it keeps, clang is then run in a way that can
// neither write a file nor start a program; see Confinement.
#pragma once

#include "engine/record/driver/file_flags.h"

namespace cglens::record {

/// The words are the driver's, or after a first "-cc1" those of the compiler proper. A name of the
/// file at `path` is kept. Throws BadInput.
FileFlags judgeClangFlags(const std::vector<std::string> &words, const std::string &path);

} // namespace cglens::record
