// Which instructions only take a value from one place to another. The target's answer is corrected
// by what the trace has seen of an instruction's past:
//
// - What the target builds for a COPY is a move, and what it builds for an allocator is a spill or
//   a reload, whether or not it knows them again.
// - A target's own move into a virtual register is there for what else it does, such as extending,
//   unless an allocator has made it.
// - A spill or a reload stays one when the frame is laid out.
// - An extension into which a reload is folded is no reload, though it is the same load.
#pragma once

#include "engine/replay/timeline.h"

#include <unordered_map>

namespace cglens::analysis::flow {

class Transfers {
public:
  explicit Transfers(const replay::Timeline &timeline);

  const trace::Transfer &of(const trace::Instruction &version) const {
    const auto found = version.id.index() < corrected_.size() && corrected_[version.id.index()]
                           ? corrections_.find(&version)
                           : corrections_.end();
    return found != corrections_.end() ? found->second : version.transfer;
  }

private:
  void correct(const trace::Instruction &version, const trace::Transfer &transfer);
  void inherit(const trace::Instruction &version, const trace::Instruction &former);
  void findLoweredCopies(const replay::State &before, const replay::State &after,
                         const trace::Subtarget &subtarget);

  std::vector<bool> corrected_; ///< By id.
  std::unordered_map<const trace::Instruction *, trace::Transfer> corrections_;
};

} // namespace cglens::analysis::flow
