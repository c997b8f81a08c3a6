// What an instruction is, apart from the registers that it names.
#pragma once

#include "engine/analysis/flow/locations.h"

namespace cglens::analysis::flow {

/// How far two instructions agree. Registers, spill slots and blocks are left out.
enum class Likeness : std::uint8_t {
  Same,
  OtherConstants, ///< An immediate, a symbol or a frame object differs.
  OtherOpcode,    ///< With operands of the same kinds in the same places.
  Unlike
};

Likeness likenessOf(const trace::Instruction &one, const trace::Instruction &other,
                    const Locations &locations);
/// They are the same, down to their registers.
bool areTwins(const trace::Instruction &one, const trace::Instruction &other,
              const Locations &locations);

/// It loads from memory that may change.
bool loadsMutable(const trace::Instruction &instruction);
/// With the same operands it gives the same results wherever it stands, and does nothing else.
bool isPure(const trace::Instruction &instruction);
bool hasFrameIndex(const trace::Instruction &instruction);

} // namespace cglens::analysis::flow
