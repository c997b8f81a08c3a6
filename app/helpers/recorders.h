// The recorders that the user has built for other LLVMs, each kept under a name.
#pragma once

#include <QStringList>

namespace cglens::app {

/// The program that `recorder` means: cglens's own if it is empty, else one by its name or its
/// path.
QString recorderPath(const QString &recorder);
QStringList recorderNames();

/// Builds one for the LLVM in `tree`, and replaces any of that name once it is whole. What the
/// build prints goes to standard error. Gives the program. Throws UserError.
QString buildRecorder(const QString &name, const QString &tree, const QStringList &cmakeOptions);
/// Throws UserError.
void removeRecorder(const QString &name);
/// The tree that it was built for.
QString treeOfRecorder(const QString &name);

} // namespace cglens::app
