// What the Selection pane says of variables.
#pragma once

#include "engine/replay/cursor.h"
#include "views/panes/article.h"

namespace cglens::views {

/// Where it was lost, and its ranges at this step.
void describeVariable(Article &article, const replay::Cursor &cursor, trace::VariableId id);
/// The history calculator, just after it has read this instruction.
void describeCalculator(Article &article, const replay::Cursor &cursor, trace::InstructionId id);

} // namespace cglens::views
