// What a version leaves out on disk comes back as it was.
#include "tests/support/tools.h"

#include "app/helpers/files.h"
#include "engine/trace/writer.h"

namespace cglens::test {
namespace {

using trace::FunctionId;
using trace::Instruction;
using trace::InstructionId;
using trace::Node;
using trace::NodeId;
using trace::OperandKind;
using trace::Step;

/// Makes versions from few parts, so that they often have some in common.
class Inventor {
public:
  explicit Inventor(unsigned seed) : random_(seed) {}

  Step step() {
    Step made{.event = trace::event::CodeEdit{}, .code = trace::CodeDelta{}};
    for (std::uint32_t count = below(4); count > 0; --count)
      made.code->instructions.push_back(instruction());
    if (below(2) == 0)
      made.dag = trace::DagDelta{.nodes = {node()}};
    return made;
  }

private:
  std::uint32_t below(std::uint32_t limit) { return random_() % limit; }

  trace::Location location() {
    return below(4) == 0 ? trace::Location() : trace::Location{below(2), 0, trace::ScopeId(0)};
  }

  /// Of one that exists, or of the next.
  std::uint32_t index(std::uint32_t &count) {
    const std::uint32_t chosen = below(count + 1);
    count = std::max(count, chosen + 1);
    return chosen;
  }

  Instruction instruction() {
    Instruction made{.id = InstructionId(index(instructions_)),
                     .opcode = "ADD",
                     .location = location(),
                     .emittedFrom = nodes_ > 0 ? NodeId(below(nodes_)) : NodeId()};
    constexpr std::array Words{"%1", "%10", "%01", "%", "%bb.1", ", ", "é"};
    for (std::uint32_t count = below(8); count > 0; --count)
      made.text += Words.at(below(Words.size()));
    for (std::uint32_t count = below(5) == 0 ? 30 + below(6) : below(4); count > 0; --count)
      made.operands.push_back(
          {below(4) == 0 ? OperandKind::Immediate : OperandKind::VirtualRegister,
           below(4) == 0 ? 10 : 1});
    return made;
  }

  Node node() {
    return {.id = NodeId(index(nodes_)),
            .opcode = "add",
            .irInstruction =
                instructions_ > 0 ? InstructionId(below(instructions_)) : InstructionId(),
            .location = location()};
  }

  std::mt19937 random_;
  std::uint32_t instructions_ = 0;
  std::uint32_t nodes_ = 0;
};

Step edit(Instruction version) {
  return {.event = trace::event::CodeEdit{}, .code = {{.instructions = {std::move(version)}}}};
}

} // namespace

TEST_CASE("any versions read back as they were written") {
  const unsigned seed = GENERATE(range(0U, 20U));
  INFO(seed);
  Inventor inventor(seed);
  std::vector<Step> steps(300);
  std::ranges::generate(steps, [&] { return inventor.step(); });
  steps.front().event = trace::event::Input{};

  const auto path = app::nativePath(scratch("versions.cgtrace"));
  trace::Writer writer(path);
  writer.add(trace::FunctionInfo{"f", "f", true});
  writer.add(FunctionId(0), trace::Scope{.function = "f"});
  for (const Step &step : steps)
    writer.add(FunctionId(0), step);
  writer.close({});
  CHECK((trace::Reader(path).read(FunctionId(0)).steps == steps));
}

TEST_CASE("a later version is stored as what is new in it") {
  const trace::Operand five{OperandKind::VirtualRegister, 5};
  const trace::Operand two{OperandKind::Immediate, 2};
  Step first = edit({InstructionId(0), "MOV", "%5 = MOV 1, implicit", 0, {five, {}}});
  Step second = edit({InstructionId(0), "MOV", "%5 = MOV 2, implicit", 0, {five, two}});
  trace::Shortener shortener;
  shortener.shorten(first);
  shortener.remember(first);
  shortener.shorten(second);
  const Instruction &stored = second.code->instructions.at(0);
  CHECK(stored.text == "2");
  CHECK((stored.operands == std::vector{two} && stored.kept == trace::Kept{8, 10, 1}));
}

TEST_CASE("a short form that leans on nothing is refused") {
  const InstructionId id(0);
  for (const Step &bad :
       {edit({.id = id, .kept = {2, 2}}), edit({.id = id, .kept = {.operands = 4}}),
        edit({.id = id, .kept = {.operands = 2}}), edit({.id = InstructionId(1), .kept = {1}}),
        edit({.id = id, .text = {trace::RegisterHole}}), edit({.id = id, .repeats = 1}),
        edit({.id = id, .location = trace::Borrowed}),
        Step{.dag = {{.nodes = {{.id = NodeId(0), .location = trace::Borrowed}}}}}}) {
    trace::FunctionTrace function{.steps = {edit({id, "ADD", "ADD", 0, {{}, {}}}), bad}};
    CHECK_THROWS_WITH((trace::fillInShortForms(function), trace::fillInTexts(function)),
                      Catch::Contains("damaged"));
  }
}

} // namespace cglens::test
