// The blocks of a step as JSON, with their edges, their instructions or their live ranges.
#pragma once

#include "engine/replay/cursor.h"

#include <QJsonObject>

namespace cglens::app {

QJsonObject codeJson(const replay::Cursor &cursor, bool withInstructions);
QJsonObject livenessJson(const replay::Cursor &cursor);

} // namespace cglens::app
