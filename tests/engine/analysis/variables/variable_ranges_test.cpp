#include "tests/support/tools.h"

#include "engine/analysis/variables/ranges.h"
#include "views/thing.h"

#include <QJsonDocument>

namespace cglens::test {
namespace {

QStringList rangesOf(const QString &name, const QString &variable, const QStringList &flags = {}) {
  QStringList all;
  for (const QJsonValue one :
       cglensJson(QStringList{"show", example(name), "--at", "end", "--view", "variables", "--"} +
                  flags)["variables"]
           .toArray())
    for (const QJsonValue range : one["ranges"].toArray())
      if (one["name"] == variable)
        all << QString("%1 %2-%3 %4")
                   .arg(range["location"].toString(), QString::number(range["begin"].toInt(), 16),
                        QString::number(range["end"].toInt(), 16), range["end_reason"].toString());
  return all;
}

QJsonValue variableAt(const QString &path, const QString &step, const QString &name) {
  const QJsonValue all =
      cglensJson({"show", path, "--at", step, "--view", "variables"})["variables"];
  return all[column(all, "name").indexOf(name)];
}

} // namespace

TEST_CASE("ranges have the bytes and the ends that the examples describe") {
  CHECK(rangesOf("dbg-range-register-clobber.c", "value") == QStringList{"RAX 6-d call-clobber"});
  CHECK(rangesOf("dbg-range-block-end.c", "level") == QStringList{"constant 5 4-a block-end"});
  CHECK(rangesOf("dbg-range-block-end.c", "flag") == QStringList{"RDI 0-11 scope-end"});
  CHECK(rangesOf("dbg-range-later-dbg-value.c", "state") ==
        QStringList{"constant 1 1-6 later-value", "constant 2 6-12 function-end"});
  CHECK(rangesOf("dbg-inlined-variable.c", "n") ==
        QStringList{"RDI 0-6 clobber", "RBX b-e clobber"});
  CHECK(rangesOf("dbg-inlined-variable.c", "square") ==
        QStringList{"RDI 6-b call-clobber", "RBX e-18 clobber"});
  CHECK(rangesOf("dbg-struct-fragments.c", "p") ==
        QStringList{"RDI 7-b other-fragment", "bits 0–63: RDI, bits 64–127: RBX b-10 call-clobber",
                    "RBX 10-14 clobber", "RAX 14-15 function-end"});
  CHECK(rangesOf("dbg-dropped-by-isel-load-fold.c", "loaded").isEmpty());
  CHECK(rangesOf("dbg-dropped-by-machine-combiner.c", "product").isEmpty());
  CHECK(rangesOf("dbg-dropped-by-machine-combiner.c", "product",
                 runFlags(example("dbg-dropped-by-machine-combiner.c"))
                     << "-mllvm" << "-aarch64-enable-mcr=false")
            .value(0)
            .startsWith("W8 4-c"));
}

TEST_CASE("four debug values give three ranges, and then one constant") {
  const QString path = example("dbg-identical-values-coalesced.c");
  const QJsonValue listing =
      cglensJson({"show", path, "--at", "after:livedebugvalues", "--view", "listing"});
  CHECK(QJsonDocument(listing.toObject()).toJson().count("state") == 4);
  CHECK(column(variableAt(path, "after:livedebugvalues", "state")["ranges"], "location") ==
        QStringList(3, "constant 1"));
  CHECK(column(variableAt(path, "end", "state")["ranges"], "end_reason") ==
        QStringList{"scope-end"});
}

TEST_CASE("a variable has ranges in IR, in the DAG, and before its reference is resolved") {
  const QString path = example("dbg-range-register-clobber.c");
  const auto first = [&](const QString &step) {
    return variableAt(path, step, "value")["ranges"][0];
  };
  CHECK(first("0")["location"] == "%1");
  const QString built =
      column(cglensJson({"steps", path, "--kind", "dag.phase"})["steps"], "index").value(0);
  CHECK(first(built)["end_reason"] == "not-emitted");
  CHECK(first(built)["location"].toString().startsWith('t'));

  CHECK(first("before:livedebugvalues")["inferred"] == true);
  CHECK(first("before:livedebugvalues")["end_reason"] == "call-clobber");
  CHECK(first("after:livedebugvalues")["inferred"] == false);
  CHECK(first("after:livedebugvalues")["location"] == "$eax");
}

TEST_CASE("our history of every variable is LLVM's") {
  std::size_t entries = 0;
  for (const auto &timeline :
       timelines(record(realCode(GENERATE(from_range(librariesOnTwoTargets())))))) {
    INFO(timeline->trace().run().path << " " << timeline->info().name);
    const replay::State state = timeline->stateAfter(timeline->last());
    REQUIRE(state.history != nullptr);
    const analysis::VariableRanges ranges(*timeline, state);
    std::map<trace::VariableId, std::vector<trace::HistoryEntry>> expected;
    for (const trace::VariableHistory &one : state.history->variables)
      expected[one.variable] = one.entries;
    for (std::size_t index = 0; index < timeline->function().variables.size(); ++index) {
      std::vector<trace::HistoryEntry> ours;
      for (const analysis::Entry &entry : ranges.historyOf(trace::VariableId(index)))
        ours.push_back({ranges.code()[entry.at].id, entry.isClobber(), entry.end});
      INFO(timeline->function().variables[index].name);
      CHECK((ours == expected[trace::VariableId(index)]));
      entries += ours.size();
    }
  }
  CHECK(entries > 10'000);
}

TEST_CASE("byte offsets are those of the disassembled object whatever is emitted") {
  const QString object = scratch("truetype.o");
  REQUIRE(run("llc-22", {"-O2", "-filetype=obj", "-function-sections", realCode("stb_truetype"),
                         "-o", object})
              .status == 0);
  std::map<QString, std::set<std::uint64_t>> starts;
  QString function;
  for (const QString &line :
       QString(run("llvm-objdump-22", {"-d", "--no-show-raw-insn", object}).out).split('\n'))
    if (line.endsWith(">:"))
      function = line.section('<', 1).chopped(2);
    else if (line.startsWith(' ') && !line.contains("nop"))
      starts[function].insert(line.section(':', 0, 0).trimmed().toULongLong(nullptr, 16));

  for (const char *type : {"-filetype=obj", "-filetype=asm"}) {
    const auto trace = record(realCode("stb_truetype"), {"-O2", type, "-function-sections"});
    REQUIRE(trace->functions().size() == starts.size());
    for (const trace::FunctionEntry &entry : trace->functions()) {
      INFO(type << " " << entry.info.name);
      const auto offsets = trace->read(entry.id).offsets;
      REQUIRE(offsets);
      std::set<std::uint64_t> ours;
      for (const trace::ByteSpan &span : offsets->spans)
        if (span.end > span.begin)
          ours.insert(span.begin);
      CHECK(ours == starts[views::qt(entry.info.name)]);
    }
  }
}

} // namespace cglens::test
