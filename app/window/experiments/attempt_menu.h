// "Save the attempt" and "Open an attempt", for either lab.
#pragma once

#include "app/window/banner.h"

#include <QMenu>

namespace cglens::app {

/// `open` throws views::BadAttempt.
void addAttemptActions(QMenu &menu, Banner &banner, const QString &name,
                       const std::function<QByteArray()> &text,
                       const std::function<void(const QString &)> &open);

} // namespace cglens::app
