// What LLVM's words mean, for tool tips. The texts are in resources/terms.json.
#pragma once

#include <QString>

namespace cglens::views {

/// "glue: …" for the term or pass that is at `position` in the text. Empty if there is none.
QString explainTermAt(const QString &text, qsizetype position);

/// What the pass of that name does. Empty if cglens has nothing to add to LLVM's title.
QString explainPass(const QString &name);

} // namespace cglens::views
