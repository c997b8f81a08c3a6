// Edits are worked out from two observations alone, with no LLVM.
#include "tests/support/tools.h"

#include "engine/edits/rewrite_grouper.h"

namespace cglens::test {

using trace::BlockId;
using trace::InstructionId;

TEST_CASE(
    "two observations of a block that was cut in two give a split and its edges, as one rewrite") {
  constexpr auto Machine = trace::Level::Machine;
  const BlockId head(0);
  const BlockId exit(1);
  const BlockId tail(2);
  const auto view = [](BlockId id, std::vector<trace::Successor> successors,
                       std::vector<InstructionId> code) {
    return edits::BlockView{id, trace::Block{id, Machine, {}, std::move(successors)},
                            static_cast<std::int32_t>(id.index()), std::move(code)};
  };
  const InstructionId first(0);
  const InstructionId second(1);
  edits::CodeMirror mirror;
  mirror.takeWhole({Machine,
                    {view(head, {{exit}}, {first, second}), view(exit, {}, {})},
                    {{first, "A"}, {second, "B"}},
                    {{head, exit}}});
  mirror.endPass();

  std::vector<std::string> told;
  edits::RewriteGrouper grouper(mirror, [&](const trace::Step &step) {
    told.push_back(fmt::format("{} {}", step.depth, step.kind()));
  });
  for (trace::Step &step :
       mirror.takeAsSteps({Machine,
                           {view(head, {{tail}}, {first}), view(tail, {{exit}}, {second})},
                           {},
                           {{head, tail, exit}}},
                          edits::Moment::AfterProbe))
    grouper.add(std::move(step), true);
  grouper.flush();
  CHECK(told == std::vector<std::string>{"1 block.create", "1 block.split", "1 edge.transfer",
                                         "1 edge.add", "0 rewrite"});
  CHECK(mirror.blockOf(second) == tail);
}

} // namespace cglens::test
