// A step as `steps --json` gives it.
#pragma once

#include "engine/replay/cursor.h"

#include <QJsonObject>

namespace cglens::app {

QJsonObject stepJson(const replay::Cursor &cursor);

} // namespace cglens::app
