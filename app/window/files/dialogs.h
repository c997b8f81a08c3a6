// Asking for a file to open or to save, and the list of those that were opened.
#pragma once

#include "app/window/banner.h"

namespace cglens::app {

QStringList recentFiles();
void addRecentFile(const QString &path);

void askWhatToOpen(QWidget &parent, const std::function<void(const QString &)> &use);
/// For one kind of file, in the folder that was last saved to.
void askForSaved(QWidget &parent, const QString &title, const QString &filter,
                 const std::function<void(const QString &)> &use);
/// For a caller that does the saving, and tells of it, by itself. A `name` with no folder is
/// offered in the one that was last saved to.
void askForPath(QWidget &parent, const QString &title, const QString &name,
                const QStringList &filters, const std::function<void(const QString &)> &use);
/// `write` returns a warning, if it has one. The banner tells how it went.
void askWhereToSave(Banner &banner, const QString &title, const QString &name,
                    const QStringList &filters,
                    const std::function<QString(const QString &)> &write);
void tellSaved(Banner &banner, const QString &path, const QString &warning);

} // namespace cglens::app
