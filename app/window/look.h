// Applies a theme to Qt's own widgets, and draws icons in its colours.
#pragma once

#include "views/canvas/theme.h"

#include <QIcon>

namespace cglens::app {

/// Call it before any widget is made.
void prepareApplication();
void applyTheme(const views::Theme &theme);

/// A name that begins with '-' is that icon's mirror image.
QIcon themedIcon(const QString &name, const views::Theme &theme);

QString readResource(const QString &path);

} // namespace cglens::app
