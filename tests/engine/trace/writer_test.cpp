// Whatever is written can be read.
#include "engine/trace/writer.h"

#include "app/helpers/files.h"
#include "tests/support/tools.h"

namespace cglens::test {

TEST_CASE("a writer stops before a function outgrows what a reader takes") {
  constexpr std::size_t Allowance = std::size_t{1} << 20U;
  const auto path = app::nativePath(scratch("full.cgtrace"));
  trace::Writer writer(path, {trace::FormatVersion, trace::FormatVersion}, Allowance);
  writer.add(trace::FunctionInfo{"f", "f", true});
  const trace::FunctionId function(0);
  const trace::BlockId block(0);
  const std::string text(GENERATE(3, 3000), 'x');
  writer.add(
      function,
      trace::Step{
          .code = {{.instructions = {{trace::InstructionId(0), "add", text}}, .blocks = {{block}}}},
          .dag = {{.opens = block,
                   .nodes = {{.id = trace::NodeId(0), .opcode = "node", .detail = text}}}}});
  std::size_t written = 0;
  // Each is a few bytes on disk, and all of the text when it is read.
  for (; !writer.isFull() && written < 100'000; ++written)
    writer.add(function,
               trace::Step{.event = trace::event::CodeEdit{},
                           .code = {{.instructions = {{trace::InstructionId(0), "", text}}}},
                           .dag = {{.nodes = {{trace::NodeId(0)}}}}});
  writer.add(function, trace::Step{trace::event::Crash{"full"}});
  writer.close({});

  const trace::FunctionTrace read = trace::Reader(path, Allowance).read(function);
  CHECK(read.steps.size() == written + 1);
  CHECK(read.steps.back().kind() == "crash");
  CHECK_THROWS_WITH(trace::Reader(path, Allowance / 2).read(function), Catch::Contains("limit"));
}

TEST_CASE("frames that are read side by side keep their order, and share one allowance") {
  constexpr std::size_t Steps = 24;
  constexpr std::size_t Megabyte = std::size_t{1} << 20U;
  const auto path = app::nativePath(scratch("frames.cgtrace"));
  const trace::FunctionId function(0);
  trace::Writer writer(path);
  writer.add(trace::FunctionInfo{"f", "f", true});
  for (std::size_t index = 0; index < Steps; ++index)
    writer.add(function, trace::Step{trace::event::Crash{std::string(Megabyte + index, 'x')}});
  writer.close({});

  const trace::FunctionTrace read = trace::Reader(path).read(function);
  REQUIRE(read.steps.size() == Steps);
  for (std::size_t index = 0; index < Steps; ++index)
    CHECK(read.steps[index].as<trace::event::Crash>()->message.size() == Megabyte + index);
  // Each text is charged for twice: in its frame, and in its step.
  CHECK_THROWS_WITH(trace::Reader(path, (2 * Steps - 1) * Megabyte).read(function),
                    Catch::Contains("limit"));
}

} // namespace cglens::test
