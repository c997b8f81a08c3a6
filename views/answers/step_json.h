// A step as `steps --json` gives it.
#pragma once

#include "engine/replay/cursor.h"

#include <QJsonObject>

namespace cglens::views {

QJsonObject stepJson(const replay::Cursor &cursor);

} // namespace cglens::views
