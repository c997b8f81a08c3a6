// The latest region as `show` gives it: its units, their edges, and the picks so far.
#pragma once

#include "engine/replay/cursor.h"

#include <QJsonObject>

namespace cglens::views {

QJsonObject scheduleJson(const replay::Cursor &cursor);
QStringList scheduleText(const replay::Cursor &cursor);

} // namespace cglens::views
