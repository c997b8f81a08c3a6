// The variables and coverage views, as JSON and as text.
#pragma once

#include "engine/replay/cursor.h"

#include <QJsonObject>

namespace cglens::app {

QJsonObject variablesJson(const replay::Cursor &cursor);
void printVariables(const replay::Cursor &cursor);
QJsonObject coverageJson(const replay::Timeline &timeline);
void printCoverage(const replay::Timeline &timeline);

/// Its id, name and origin.
QJsonObject variableJson(const trace::FunctionTrace &function, trace::VariableId id);

} // namespace cglens::app
