// What the two labs' saved attempts have in common. docs/experiments.md gives the format.
#pragma once

#include "engine/replay/timeline.h"

#include <QJsonObject>

#include <stdexcept>

namespace cglens::views {

inline constexpr int AttemptVersion = 1;

class BadAttempt : public std::runtime_error {
public:
  explicit BadAttempt(const QString &message) : runtime_error(message.toStdString()) {}
};

/// `own` holds what is particular to the lab.
QByteArray attemptText(const QString &lab, const replay::Timeline &timeline, QJsonObject own);
/// Throws BadAttempt unless it is an attempt in that lab, on that function.
QJsonObject readAttempt(const QString &path, const QString &lab, const replay::Timeline &timeline);

} // namespace cglens::views
