// Writing to a file, with the true cause if that fails.
#pragma once

#include <QFileDevice>

namespace cglens::views {

/// Returns why not all of it could be written, or nothing. Qt's own write takes a short one for no
/// error, and its commit overlooks a failed flush: on a full disk, half a file would pass as saved.
[[nodiscard]] QString writeAll(QFileDevice &file, QByteArrayView bytes);

} // namespace cglens::views
