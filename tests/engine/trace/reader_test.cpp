#include "tests/support/tools.h"

#include "app/helpers/files.h"
#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/range_words.h"
#include "engine/trace/writer.h"
#include "targets/explain.h"
#include "views/notes/placement.h"
#include "views/thing_names.h"

namespace cglens::test {
namespace {

using Catch::Contains;
using trace::BlockId;
using trace::FunctionId;
using trace::InstructionId;
using trace::Step;
namespace event = trace::event;

QByteArray recordedBytes() {
  record(example("dbg-range-block-end.c"));
  return readFile(scratch("recorded.cgtrace"));
}

/// Uses all that a trace holds. Returns how many steps it has.
std::size_t useAll(const QString &path) {
  const auto trace = openTrace(path);
  trace->input();
  std::size_t steps = 0;
  for (const auto &timeline : timelines(trace)) {
    replay::Cursor cursor(timeline);
    for (replay::StepIndex index = 0; index < timeline->size(); ++index, ++steps) {
      cursor.moveTo(index);
      targets::explain(cursor);
    }
    const analysis::VariableRanges ranges(*timeline, cursor.state());
    for (std::size_t index = 0; index < timeline->function().variables.size(); ++index)
      ranges.of(trace::VariableId(index));
    timeline->derived<analysis::Coverage>();
  }
  return steps;
}

QString traceOf(const std::vector<trace::FunctionRecord> &records) {
  const QString path = scratch("made.cgtrace");
  trace::Writer writer(app::nativePath(path));
  writer.add(trace::FunctionInfo{"f", "f", true});
  for (const trace::FunctionRecord &record : records)
    writer.add(FunctionId(0), record);
  writer.close({});
  return path;
}

} // namespace

TEST_CASE("a trace holds what is needed to run it again and to read its code") {
  const QString path = example("misched-hide-load-latency-cortex-a55.ll");
  const auto trace = record(path);
  CHECK(trace->input().contents == readFile(path).toStdString());
  CHECK(trace->run().flags ==
        std::vector<std::string>{"-mtriple=aarch64-linux-gnu", "-mcpu=cortex-a55", "-O2"});
  CHECK(run("llc-22", {"--version"}).out.contains(trace->run().llvmVersion.c_str()));

  const trace::Subtarget &cpu = trace->subtargets().at(0);
  const QString analysed = run("llvm-mca-22", {"-mtriple=aarch64", "-mcpu=cortex-a55",
                                               writeFile("add.s", "add x0, x0, x1")})
                               .out;
  CHECK(analysed.simplified().contains(QString("Dispatch Width: %1 ").arg(cpu.model.issueWidth)));
  const auto named = [&](const char *name) {
    return *std::ranges::find(cpu.registers, name, &trace::Register::name);
  };
  CHECK(named("W3").overlaps(named("X3")));
  CHECK(!named("W3").overlaps(named("X4")));
}

TEST_CASE("a trace of each format opens whole") {
  const QString path = input(GENERATE("format-1.cgtrace", "format-2.cgtrace"));
  const auto trace = openTrace(path);
  const auto timeline = timelines(trace).at(0);
  const replay::State end = timeline->stateAfter(timeline->last());
  const auto ranges = analysis::VariableRanges(*timeline, end).of(trace::VariableId(0));
  CHECK(timeline->info().name == "clobber");
  CHECK(analysis::spell(ranges.at(0).bytes.value_or(analysis::Bytes())) == "[0x6, 0xd)");
  CHECK(useAll(path) == timeline->size());

  // As llc prints it, pass by pass. On disk these lean on one another.
  std::vector<std::string> copies;
  for (const Step &step : timeline->function().steps)
    for (const trace::Instruction &version :
         step.code ? step.code->instructions : std::vector<trace::Instruction>())
      if (version.text.starts_with("$edi = COPY") && version.location.line == 9)
        copies.push_back(version.text);
  CHECK(copies == std::vector<std::string>{"$edi = COPY %0:gr32", "$edi = COPY killed %0:gr32",
                                           "$edi = COPY %0:gr32",
                                           "$edi = COPY killed renamable $eax"});

  const replay::Cursor cursor(timeline, timeline->last());
  QStringList notes;
  for (const views::PlacedNote &placed : views::place(trace->notes(), *timeline)) {
    QStringList words{QString::number(static_cast<int>(placed.note.kind)),
                      QString::number(placed.step.value())};
    for (const auto &thing : {placed.on, placed.to})
      if (thing)
        words << views::nameOf(*thing, cursor);
    notes << (words << views::qt(placed.note.text)).join(' ').trimmed();
  }
  CHECK(notes == QStringList{"3 0", "1 242 bb.0",
                             "0 242 bb.0:CALL64pcrel32#2 This call clobbers $eax <b>",
                             "2 242 bb.0:CALL64pcrel32#2 bb.0:TAILJMPd64"});
}

TEST_CASE("a saved trace of format 2 keeps its decisions, frame, assembly and value flow") {
  const QString path = input("format-2-allocation.cgtrace");
  CHECK(useAll(path) == 1142);
  // As in clang-22's assembly of reload-in-hot-loop-x86.c, at -O2 -g.
  const QJsonValue figures = cglensJson({"stats", path})["functions"][0];
  CHECK(figures["instructions"].toInt() == 115);
  CHECK(figures["spills"].toInt() == 6);
  CHECK(figures["reloads"].toInt() == 7);
  const QString spills = cglens({"steps", path, "--kind", "reg.spill"}).out;
  CHECK(spills.contains("%112 (state) is spilled to %stack.0. No register of gr64 is free"));
  CHECK(spills.contains("renames its slot"));
  const QJsonValue flow = cglensJson({"flow", path});
  CHECK(flow["checked_locations"].toInt() > 0);
  CHECK(flow["changes"].toArray().isEmpty());
}

TEST_CASE("a trace that is cut short opens up to the cut") {
  record(input("motion/outlined.ll"));
  const QByteArray whole = readFile(scratch("recorded.cgtrace"));
  std::size_t before = 0;
  for (qsizetype size = 8; size < whole.size(); size += 251) {
    const QString path = writeFile("cut.cgtrace", whole.left(size));
    CHECK(!openTrace(path)->outcome());
    const std::size_t steps = useAll(path);
    CHECK(steps >= std::exchange(before, steps));
  }
  CHECK(before > 0);
}

TEST_CASE("a reader follows a trace as it grows") {
  const QByteArray whole = recordedBytes();
  const auto trace = openTrace(writeFile("growing.cgtrace", whole.left(100)));
  CHECK(trace->functions().empty());
  CHECK(!trace->refresh());
  writeFile("growing.cgtrace", whole);
  CHECK(trace->refresh());
  CHECK((trace->outcome() && trace->functions().at(0).finished));
}

TEST_CASE("a changed byte is refused or changes nothing") {
  const QByteArray whole = recordedBytes();
  const auto expected = openTrace(scratch("recorded.cgtrace"))->read(FunctionId(0)).steps;
  std::mt19937 random(20261225);
  int refused = 0;
  for (int round = 0; round < 200; ++round) {
    QByteArray damaged = whole;
    char &byte = damaged[static_cast<qsizetype>(random()) % damaged.size()];
    byte = static_cast<char>(byte ^ (1U << (random() % 8)));
    try {
      const auto trace = openTrace(writeFile("damaged.cgtrace", damaged));
      trace->input();
      const bool same = trace->read(FunctionId(0)).steps == expected;
      CHECK(same);
    } catch (const trace::TraceError &) {
      ++refused;
    }
  }
  CHECK(refused > 190);
}

TEST_CASE("damage under a good checksum is refused or is harmless") {
  const QByteArray whole = recordedBytes();
  std::mt19937 random(7);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string damaged(trace::Signature);
    for (std::string_view rest(whole.data() + damaged.size(), whole.end()); !rest.empty();) {
      const trace::FrameHeader header = *trace::decodeFrameHeader(rest);
      std::string content =
          trace::decodeFrameContent(header.kind, rest.substr(trace::FrameHeaderSize, header.size));
      rest.remove_prefix(trace::FrameHeaderSize + header.size);
      for (int change = 0; change < 2 && header.kind == trace::FrameKind::Function; ++change)
        if (char &byte = content[random() % content.size()]; byte >= 0)
          byte = static_cast<char>(random() % 128); // Small numbers: ids, indexes and lengths.
      damaged += trace::encodeFrame(header.kind, header.function, content);
    }
    try {
      useAll(writeFile("damaged.cgtrace", QByteArray::fromStdString(damaged)));
    } catch (const trace::TraceError &) {
      ++refused;
    }
  }
  CHECK((refused > 20 && refused < 300));
}

TEST_CASE("a record that names what does not exist is refused") {
  const auto edit = [](trace::CodeDelta delta) { return Step{.code = std::move(delta)}; };
  const Step start = edit({.instructions = {{InstructionId(0)}}, .blocks = {{BlockId(0)}}});
  REQUIRE(useAll(traceOf({start})) == 1);
  for (const trace::FunctionRecord &bad : std::vector<trace::FunctionRecord>{
           edit({.instructions = {{InstructionId(5)}}}), edit({.splices = {{BlockId(0), {0, 1}}}}),
           edit({.splices = {{BlockId(0), {0, 0, {InstructionId(1)}}}}}),
           edit({.blocks = {{.id = BlockId(0), .successors = {{BlockId(1)}}}}}),
           edit({.facts = {{.subtarget = trace::SubtargetId(0)}}}),
           Step{event::EdgeAdd{BlockId(0), BlockId(9)}}, Step{event::SchedPick{}},
           Step{event::Pass{}, trace::PassId(0)}, trace::Scope{.parent = trace::ScopeId(0)},
           trace::CodeOffsets{.spans = {{InstructionId(3)}}}})
    CHECK_THROWS_WITH(useAll(traceOf({start, bad})), Contains("damaged"));
}

TEST_CASE("a newer format is refused only if it says that it must be") {
  const auto path = app::nativePath(scratch("newer.cgtrace"));
  trace::Writer(path, {trace::FormatVersion + 1, trace::FormatVersion}).close({});
  CHECK(trace::Reader(path).outcome());
  trace::Writer(path, {trace::FormatVersion + 1, trace::FormatVersion + 1}).close({});
  CHECK_THROWS_WITH(trace::Reader(path), Contains("a newer cglens opens it"));
}

TEST_CASE("a save of notes that was cut short loses no earlier note") {
  const QString path = recordAs("torn.cgtrace", example("spill-across-call-x86.ll"));
  trace::saveNotes(app::nativePath(path), {.added = {{.text = "kept"}}});
  trace::saveNotes(app::nativePath(path), {.added = {{.text = "torn"}}});
  QFile::resize(path, QFile(path).size() - 5);
  trace::saveNotes(app::nativePath(path), {.added = {{.text = "later"}}});
  CHECK(
      (openTrace(path)->notes() == std::vector<trace::Note>{{.text = "kept"}, {.text = "later"}}));
}

TEST_CASE("saving notes leaves the recording as it is") {
  const QByteArray recording = recordedBytes();
  const QString path = scratch("recorded.cgtrace");
  const trace::Note draft{.text = "A first draft."};
  const std::vector<trace::Note> notes{{.step = {"block_end", "x86-isel"}, .text = "Look here."}};
  trace::saveNotes(app::nativePath(path), {.added = {draft}});
  trace::saveNotes(app::nativePath(path), {{draft}, notes});
  CHECK((openTrace(path)->notes() == notes));
  CHECK(readFile(path).startsWith(recording));
}

} // namespace cglens::test
