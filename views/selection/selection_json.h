// What JSON says of a step of instruction selection, beyond the fields of its event.
#pragma once

#include "engine/replay/cursor.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cglens::views {

/// Adds nothing for a step of another subject.
void addRule(QJsonObject &object, const replay::Cursor &cursor);

QJsonArray refusalsJson(const replay::Timeline &timeline, trace::NodeId id);

} // namespace cglens::views
