// The code as the trace has it so far. Turns each observation into edits against that.
//
// Edits are recognised by what happened to the function, not by who made them, so a pass that no
// probe knows gets the same steps as any other.
#pragma once

#include "engine/edits/observation.h"
#include "engine/trace/step.h"

#include <array>

namespace cglens::edits {

enum class Moment : std::uint8_t {
  BeforeProbe, ///< The edits were made since the last look.
  AfterProbe,  ///< The edits are those of one probed call.
  PassEnd
};

class CodeMirror {
public:
  /// All the edits as one.
  trace::CodeDelta takeWhole(Observation observation);
  /// A step for each primitive edit.
  std::vector<trace::Step> takeAsSteps(Observation observation, Moment moment);

  bool changesCfg(const Observation &observation) const;
  bool has(trace::BlockId id) const { return id.index() < blocks_.size(); }
  trace::BlockId blockOf(trace::InstructionId id) const { return instructions_[id.index()].block; }
  const trace::Block &header(trace::BlockId id) const { return blocks_[id.index()].header; }
  void endPass() { firstNewBlock_ = blocks_.size(); }

private:
  struct Block {
    trace::Block header;
    std::int32_t number = -1;
    std::vector<trace::InstructionId> code;
  };
  struct Instruction {
    trace::BlockId block;
    std::uint16_t flags = 0;
  };
  class Splitter;

  // Each brings the mirror up to date, and adds to `delta` what that took.
  void setHeader(trace::CodeDelta &delta, trace::Block header);
  void setNumber(trace::CodeDelta &delta, trace::BlockId block, std::int32_t number);
  void setCode(trace::CodeDelta &delta, trace::BlockId block,
               std::vector<trace::InstructionId> code);
  void setLayout(trace::CodeDelta &delta, std::vector<trace::BlockId> layout);
  void setInstructions(trace::CodeDelta &delta, std::vector<trace::Instruction> versions);
  void erase(trace::CodeDelta &delta, trace::BlockId block);
  void setAll(trace::CodeDelta &delta, Observation observation);

  std::vector<Block> blocks_;
  std::vector<Instruction> instructions_;
  std::array<std::vector<trace::BlockId>, 2> layouts_;
  trace::FunctionFacts facts_;
  std::size_t firstNewBlock_ = 0; ///< Of those made by the running pass.
};

} // namespace cglens::edits
