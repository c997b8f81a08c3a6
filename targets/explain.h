// Tells of a step with all that the folder of its target knows.
#pragma once

#include "engine/analysis/narration/narration.h"

namespace cglens::targets {

analysis::Narration explain(const replay::Cursor &cursor);

} // namespace cglens::targets
