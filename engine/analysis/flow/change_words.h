// Says what a change is, in a sentence.
#pragma once

#include "engine/analysis/flow/change.h"
#include "engine/replay/names.h"

namespace cglens::analysis::flow {

/// Its text, less classes, flags, implicit operands and memory operands.
std::string briefly(const replay::Names &names, const trace::Instruction &instruction);

class ChangeWords {
public:
  /// The states on the two sides of the pass, which must outlive this.
  ChangeWords(const replay::Timeline &timeline, const replay::State &before,
              const replay::State &after);

  std::string summaryOf(const Change &change) const;

private:
  struct Side {
    const replay::State &state;
    replay::Names names;

    std::string quote(trace::InstructionId id) const;
    std::string origins(const Supply &supply, bool withBlocks) const;
    std::string place(trace::InstructionId id, const Supply &supply) const;
  };

  /// Before and after, in words that differ.
  std::pair<std::string, std::string> bothOrigins(const Change &change) const;
  std::string ofVariable(const Change &change) const;

  const replay::Timeline &timeline_;
  Side before_;
  Side after_;
};

} // namespace cglens::analysis::flow
