// Words for variables and their ranges.
#pragma once

#include "engine/analysis/variables/ranges.h"

namespace cglens::analysis {

/// "parameter, line 4", or for an inlined copy "in report, inlined at line 12".
std::string originOf(const trace::FunctionTrace &function, const trace::Variable &variable);
/// "main", "block at line 7" or "report, inlined at line 12".
std::string nameOf(const trace::Scope &scope);
/// Why there are no variables to show at this step; empty if there are.
std::string whyNoVariables(const replay::Timeline &timeline, replay::StepIndex step);

std::string_view nameOf(EndReason reason);
/// "[0x6, 0xd)"
std::string spell(Bytes bytes);
std::string spell(const trace::Fragment &fragment);
/// "RDI", or "bits 0–63: RDI, bits 64–127: RBX".
std::string locationOf(const Range &range);
/// A few words, as in "call clobbers $eax".
std::string briefEnd(const Range &range);
/// A sentence or two on where the variable is and why that ends.
std::string explain(const LinearCode &code, const Range &range);
/// "the call to consume", or an opcode.
std::string mention(const trace::Instruction &instruction);

} // namespace cglens::analysis
