// A view of a step as `show --json` gives it.
#pragma once

#include "views/scenes.h"

#include <QJsonObject>

namespace cglens::app {

QJsonObject viewJson(views::View view, const replay::Cursor &cursor);

} // namespace cglens::app
