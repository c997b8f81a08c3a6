// Paths and files, between Qt and the engine.
#pragma once

#include <QString>

#include "app/helpers/file_names.h"
#include "views/export/output.h"
#include <filesystem>
#include <stdexcept>

namespace cglens::app {

/// Bad input or usage. The message is for the person who gave it.
class UserError : public std::runtime_error {
public:
  explicit UserError(const QString &message) : runtime_error(message.toStdString()) {}
};

/// False if either is not there.
bool isSameFile(const QString &one, const QString &other);
/// A helper program lies beside cglens itself.
QString helperPath(const QString &name);
/// Copies a built-in file to where the recorder can read it, which is the same place each time, so
/// that its notes come back. Throws UserError.
QString unpack(const QString &resource);
bool isUnpacked(const QString &path);
/// Throws UserError. What was at `to` is lost only if the copy is whole.
void copyFile(const QString &from, const QString &to);
/// Throws UserError or views::OutputError.
void copyFile(const QString &from, views::Output &to);
/// Throws UserError.
void writeFile(const QString &path, QByteArrayView contents);

/// Among the user's data. It may not exist yet.
QString dataFolder(const QString &name);
/// A name for what is kept there about an input. A file is known by its path, even after it has
/// been deleted, and what came down a pipe by its contents.
QByteArray keyOf(const QString &input);

} // namespace cglens::app
