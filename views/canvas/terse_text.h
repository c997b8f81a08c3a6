// Leaves out of an instruction's text the parts that seldom matter.
#pragma once

#include <QString>

namespace cglens::views {

/// `former` is what it was before the step, or empty. A kind of part in which they differ stays.
void makeTerse(QString &text, QString &former, const QString &opcode, bool machine);

} // namespace cglens::views
