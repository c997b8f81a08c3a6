// The blocks of a step as `show` gives them, with their edges and perhaps their instructions.
#pragma once

#include "engine/replay/cursor.h"

#include <QJsonObject>

namespace cglens::views {

QJsonObject codeJson(const replay::Cursor &cursor, bool withInstructions);
QStringList codeText(const replay::Cursor &cursor, bool withInstructions);

} // namespace cglens::views
