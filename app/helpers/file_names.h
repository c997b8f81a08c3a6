// File names are bytes, and Qt wants text. A name that is not UTF-8 is held with a lone surrogate
// for each byte outside ASCII, so `nativePath` gives the same bytes back. Qt's own classes cannot
// open such a name.
#pragma once

#include <QString>

#include <filesystem>

namespace cglens::app {

QString nameFromBytes(const char *bytes);
bool isUnicode(const QString &name);
std::filesystem::path nativePath(const QString &path);

} // namespace cglens::app
