// The format can grow: what a later version adds is passed over, and nothing else moves.
#include "tests/support/window_driver.h"

#include "app/helpers/files.h"
#include "engine/trace/overloaded.h"
#include "engine/trace/storage/packing.h"
#include "engine/trace/writer.h"

namespace cglens::test {
namespace later {

using namespace trace;

// What a later version might write. Each addition holds ids, which are stored as differences.
struct Combine {
  static constexpr Family KindFamily = Family::Code;
  static constexpr std::string_view Kind = "code.fuse";
  std::vector<InstructionId> matched;
  BlockId block;
  CGLENS_FIELDS(Combine, matched, block);
};

struct WiderAssign {
  CGLENS_KIND(Reg, "reg.assign");
  VirtualRegister reg;
  PhysicalRegister physical;
  bool hinted = false;
  std::optional<Decision> decision;
  bool fast = false;
  std::vector<Segment> overlaps;
  CGLENS_FIELDS(WiderAssign, reg, physical, hinted, decision, fast, overlaps);
};

struct PhaseOfItsOwn {
  CGLENS_KIND(Dag, "dag.phase");
  std::uint32_t phase = 0;
  CGLENS_FIELDS(PhaseOfItsOwn, phase);
};

using WiderEvent = Joined<std::variant<Combine, WiderAssign, PhaseOfItsOwn>, Events>::Type;

struct WiderStep {
  WiderEvent event;
  Step rest;
  std::vector<ByteSpan> spans;
  CGLENS_DESCRIBED(WiderStep, field("event", event), field("pass", rest.pass),
                   field("depth", rest.depth), field("sighting", rest.sighting),
                   field("code", rest.code), field("dag", rest.dag),
                   field("schedule", rest.schedule), field("liveness", rest.liveness),
                   field("callers", rest.callers), field("properties", rest.properties),
                   field("frame", rest.frame), field("frequencies", rest.frequencies),
                   field("counted", rest.counted), field("spans", spans));
};

struct Footnote {
  NodeId node;
  InstructionId instruction;
  CGLENS_FIELDS(Footnote, node, instruction);
};

using WiderRecord =
    std::variant<WiderStep, Scope, Variable, RegisterMask, CodeOffsets, Substitution, PhiPosition,
                 FrameVariable, Assembly, BlockFrequencies, LineTable, RegisterClass, BlockWeights,
                 Lanes, Footnote>;

WiderEvent widen(const Event &event, std::mt19937 &random) {
  return trace::visitHeld(
      Overloaded{[&](const event::CodeEdit &) -> WiderEvent {
                   return Combine{{InstructionId(random() % 999), InstructionId(7)},
                                  BlockId(random() % 99)};
                 },
                 [&](const event::RegAssign &one) -> WiderEvent {
                   return WiderAssign{one.reg,    one.physical,
                                      one.hinted, one.decision,
                                      one.fast,   {{std::uint32_t(random() % 999), 5}}};
                 },
                 [](const event::DagPhase &one) {
                   return one.phase == event::Phase::Legalize ? WiderEvent(PhaseOfItsOwn{99}) : one;
                 },
                 [](const auto &same) -> WiderEvent { return same; }},
      event);
}

/// The first function of `original`, as that version would have written it.
QString rewrite(const Reader &original) {
  SchemaBuilder builder;
  Schema schema{.runRecord = builder.add<RunRecord>(),
                .functionRecord = builder.add<WiderRecord>(),
                .event = builder.add<WiderEvent>()};
  schema.types = builder.types();

  std::string run =
      packed(RunRecord(original.run())) + packed(RunRecord(original.functions()[0].info));
  for (const PassInfo &pass : original.passes())
    run += packed(RunRecord(pass));
  run += packed(RunRecord(original.subtargets()[0])) + packed(RunRecord(Outcome{}));

  const FunctionTrace function = original.read(FunctionId(0));
  std::string records;
  {
    Deltas deltas;
    const Deltas::Scope scope(&deltas);
    const auto addAll = [&](const auto &all) {
      for (const auto &one : all)
        records += packed(WiderRecord(one));
    };
    addAll(function.scopes);
    addAll(function.variables);
    addAll(function.masks);
    addAll(function.lanes);
    std::mt19937 random(13);
    for (const Step &step : function.steps) {
      records +=
          packed(WiderRecord(Footnote{NodeId(random() % 999), InstructionId(random() % 999)}));
      records += packed(WiderRecord(WiderStep{
          widen(step.event, random), step, {{InstructionId(random() % 999), random() % 999, 3}}}));
    }
    records += packed(WiderRecord(function.offsets.value()));
  }
  return writeFile(
      "later.cgtrace",
      QByteArray::fromStdString(
          std::string(Signature) +
          encodeFrame(FrameKind::Format, {},
                      packed(Format{FormatVersion + 1, FormatVersion}) + packed(schema)) +
          encodeFrame(FrameKind::Run, {}, run) +
          encodeFrame(FrameKind::Function, FunctionId(0), records)));
}

} // namespace later

namespace event = trace::event;

TEST_CASE("the schema is the one that is checked in") {
  const QByteArray now = QByteArray::fromStdString(dump(trace::ownSchema()));
  if (qEnvironmentVariableIsSet("CGLENS_UPDATE_SCHEMA"))
    app::writeFile(input("schema.txt"), now);
  INFO("If the change is meant, and docs/trace-format.md allows it, run this with "
       "CGLENS_UPDATE_SCHEMA=1");
  const QList<QByteArray> expected = readFile(input("schema.txt")).split('\n');
  const QList<QByteArray> found = now.split('\n');
  for (qsizetype line = 0; line < std::max(expected.size(), found.size()); ++line)
    REQUIRE(QString(found.value(line)) == QString(expected.value(line)));
}

TEST_CASE("each kind has a name of its own, which begins with its family's") {
  std::set<std::string> names;
  for (const auto &[kind, family] : trace::knownKinds()) {
    INFO(kind);
    CHECK(names.insert(kind).second);
    CHECK((family == "run" || kind.substr(0, kind.find('.')) == family));
  }
}

TEST_CASE(
    "a trace with kinds, fields, values and records that are new reads as before in all else") {
  const auto original = record(input("spill-hot-loop-aarch64.c"));
  const trace::FunctionTrace expected = original->read(trace::FunctionId(0));
  const QString path = later::rewrite(*original);
  const trace::FunctionTrace found = openTrace(path)->read(trace::FunctionId(0));

  REQUIRE(found.steps.size() == expected.steps.size());
  std::map<std::string, int> unknown;
  for (std::size_t index = 0; index < found.steps.size(); ++index) {
    trace::Step step = found.steps[index];
    if (step.as<event::Unknown>() != nullptr) {
      ++unknown[std::string(step.kind())];
      CHECK(step.family() == expected.steps[index].family());
      step.event = expected.steps[index].event;
    }
    INFO(index << " " << step.kind());

    REQUIRE((step == expected.steps[index]));
  }
  CHECK((found.offsets == expected.offsets));
  CHECK(unknown.size() == 2);
  CHECK(unknown["dag.phase"] > 0);
  REQUIRE(unknown["code.fuse"] > 0);

  const QJsonArray steps = cglensJson({"steps", path, "--kind", "code.fuse"})["steps"].toArray();
  CHECK(steps.size() == unknown["code.fuse"]);
  CHECK(steps[0]["title"].toString() == "code.fuse");
  CHECK(cglensJson({"show", path, "--at", "end", "--view", "listing"})["blocks"] ==
        cglensJson(
            {"show", scratch("recorded.cgtrace"), "--at", "end", "--view", "listing"})["blocks"]);

  WindowDriver driver;
  driver.window().open({path}, "code.fuse");
  driver.settle();
  CHECK(driver.paneText("What happened").contains("A newer cglens recorded this code.fuse step"));
}

TEST_CASE("an id in any field of any kind of step is checked") {
  std::size_t kinds = 0;
  const auto check = [&]<class Event>(const Event *) {
    // Each id that the event holds directly is in turn set to one that nothing has.
    constexpr std::size_t Count = std::tuple_size_v<decltype(Event().fields())>;
    for (std::size_t wanted = 0; wanted < Count; ++wanted) {
      Event event;
      bool spoilt = false;
      const auto fill = [&, place = std::size_t{0}]<class T>(T &field) mutable {
        const bool spoil = place++ == wanted;
        if constexpr (trace::IsA<T, trace::Id>) {
          field = T(spoil ? 1000 : 0);
          spoilt |= spoil;
        } else if constexpr (trace::IsA<T, std::vector>) {
          if constexpr (trace::IsA<typename T::value_type, trace::Id>) {
            field.emplace_back(spoil ? 1000 : 0);
            spoilt |= spoil;
          }
        }
      };
      std::apply([each = fill](auto &...field) mutable { (each(field), ...); }, event.fields());
      if (!spoilt)
        continue;
      ++kinds;
      const auto path = app::nativePath(scratch("spoilt.cgtrace"));
      trace::Writer writer(path);
      writer.add(trace::FunctionInfo{"f", "f", true});
      const trace::BlockId block(0);
      writer.add(
          trace::FunctionId(0),
          trace::Step{.code = {{.instructions = {{trace::InstructionId(0)}}, .blocks = {{block}}}},
                      .dag = {{.opens = block, .nodes = {{trace::NodeId(0)}}}},
                      .schedule = {{.opens = {{.block = block}}, .units = {{}}}}});
      writer.add(trace::FunctionId(0), trace::Step{event});
      writer.close({});
      INFO(trace::Step{event}.kind() << ", field " << wanted);
      CHECK_THROWS_WITH(trace::Reader(path).read(trace::FunctionId(0)),
                        Catch::Contains("before it is made") || Catch::Contains("not in its DAG"));
    }
  };
  [&]<class... Event>(const std::variant<Event...> *) {
    (check(static_cast<const Event *>(nullptr)), ...);
  }(trace::Event::AllKinds);
  CHECK(kinds > 40);
}

TEST_CASE("format 1 has its coalescing read, and takes new notes in its own form") {
  const QByteArray released = readFile(input("format-1-allocation.cgtrace"));
  const QString path = writeFile("old.cgtrace", released);
  const QJsonValue joins = cglensJson({"steps", path, "--kind", "reg.coalesce"})["steps"];
  CHECK(column(joins, "into") == column(cglensJson({"steps", example("spill-after-eviction-x86.ll"),
                                                    "--kind", "reg.coalesce"})["steps"],
                                        "into"));
  CHECK(!column(joins, "into").isEmpty());

  std::vector<trace::Note> notes = openTrace(path)->notes();
  trace::saveNotes(app::nativePath(path),
                   {.added = {notes.emplace_back(trace::Note{.text = "new"})}});
  CHECK((openTrace(path)->notes() == notes));
  CHECK(readFile(path).startsWith(released));
}

TEST_CASE("notes that hold more than this version reads are shown, and not saved over") {
  const QString path = recordAs("noted.cgtrace", example("spill-across-call-x86.ll"));
  const trace::Note note{.text = "kept", .view = "cfg"};
  const std::string wider =
      trace::packed(std::vector{std::tuple(note.kind, note.step, note.on, note.to, note.text,
                                           note.subject, note.view, note.offsets, "a colour")});
  const QByteArray whole =
      readFile(path) + QByteArray::fromStdString(encodeFrame(trace::FrameKind::Notes, {}, wider));
  writeFile("noted.cgtrace", whole);
  CHECK((openTrace(path)->notes() == std::vector{note}));
  CHECK_THROWS_WITH(trace::saveNotes(app::nativePath(path), {.added = {{.text = "more"}}}),
                    Catch::Contains("a newer cglens"));
  CHECK(readFile(path) == whole);
}

} // namespace cglens::test
