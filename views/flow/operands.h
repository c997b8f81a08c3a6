// An operand as a thing to select: where its value comes from, and where it goes.
#pragma once

#include "engine/analysis/flow/change.h"
#include "engine/replay/cursor.h"
#include "views/canvas/picture.h"

namespace cglens::views {

class Article;

/// The instruction's operand that the word names, in machine code or in assembly.
std::optional<OperandId> operandNamed(const RegisterWord &word, trace::InstructionId instruction,
                                      const replay::Cursor &cursor);
/// Null unless it is a register of machine code at this step.
const trace::Operand *findOperand(const replay::State &state, OperandId id);

/// The instructions on the way of its value, each with its part in that.
Highlight wayOf(OperandId id, const replay::Cursor &cursor);
/// The ways by which the value came before the change, and comes now.
Highlight waysOf(const analysis::flow::Change &change);

void describeOperand(Article &article, const replay::Cursor &cursor, OperandId id);
/// A row for each register of the instruction, which selects it.
void describeOperands(Article &article, const replay::Cursor &cursor, trace::InstructionId id);

} // namespace cglens::views
