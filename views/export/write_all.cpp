#include "views/export/write_all.h"

#include <cerrno>
#include <unistd.h>

namespace cglens::views {

QString writeAll(QFileDevice &file, QByteArrayView bytes) {
  while (!bytes.isEmpty()) {
    const ssize_t written =
        write(file.handle(), bytes.data(), static_cast<std::size_t>(bytes.size()));
    if (written >= 0)
      bytes = bytes.sliced(written);
    else if (errno != EINTR)
      return qt_error_string(errno);
  }
  return {};
}

} // namespace cglens::views
