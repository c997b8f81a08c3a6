// Has the kernel hold a child to reading, for flags that came from a file and not from the user.
#pragma once

#include <cstdint>

namespace cglens::record {

enum class Confinement : std::uint8_t {
  None,
  NoPrograms, ///< It cannot start another process.
  ReadOnly    ///< Nor can it create, change or remove a file.
};

/// Call it between fork and exec. It holds for good.
void confine(Confinement confinement);

} // namespace cglens::record
