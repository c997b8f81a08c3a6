// Where a note is written. Enter ends it, and Shift+Enter begins another line.
#pragma once

#include <QWidget>

#include <functional>

namespace cglens::app {

/// `use` gets the text, trimmed.
void askForNote(QWidget &parent, const QString &subject, const QString &former,
                const std::function<void(const QString &)> &use);

} // namespace cglens::app
