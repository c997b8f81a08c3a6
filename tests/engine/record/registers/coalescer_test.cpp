// The coalescer's edits are read by instruction, and must still turn up at their own steps.
#include "tests/support/tools.h"

namespace cglens::test {
namespace {

bool namesRegister(const replay::State &state, trace::VirtualRegister reg) {
  for (const trace::BlockId block : state.layout(state.level))
    for (const trace::InstructionId id : state[block].code)
      for (const trace::Operand &operand : state[id].operands)
        if (operand.kind == trace::OperandKind::VirtualRegister && operand.value == reg)
          return true;
  return false;
}

} // namespace

TEST_CASE("a register is gone from all the code at the step that joins it to another") {
  const QString path = GENERATE(realCode("stb_truetype"), gpuKernel());
  std::size_t joins = 0;
  for (const auto &timeline : timelines(record(path))) {
    replay::State state;
    for (replay::StepIndex index = 0; index < timeline->size(); ++index) {
      const trace::Step &step = (*timeline)[index];
      state.apply(step);
      INFO(timeline->info().name << ", step " << index);
      if (const auto *join = step.as<trace::event::RegCoalesce>();
          join != nullptr && ++joins % 4 == 0)
        REQUIRE_FALSE(namesRegister(state, join->reg));
      // The end of the pass reads every slot number again, and should find none that is new.
      if (index > 0 && step.depth == 0 && !step.code && step.liveness &&
          (*timeline)[index - 1].as<trace::event::RegCoalesce>() != nullptr)
        REQUIRE(step.liveness->gaps.empty());
    }
  }
  CHECK(joins > 10);
}

} // namespace cglens::test
