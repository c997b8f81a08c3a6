#include "tests/support/tools.h"

#include "engine/analysis/variable_ranges.h"
#include "views/thing.h"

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

} // namespace

TEST_CASE("ranges have the bytes and the ends that the examples describe") {
  CHECK(rangesOf("dbg-range-register-clobber.c", "value") == QStringList{"RAX 6-d call-clobber"});
  CHECK(rangesOf("dbg-range-block-end.c", "level") == QStringList{"constant 5 4-a block-end"});
  CHECK(rangesOf("dbg-range-later-dbg-value.c", "state") ==
        QStringList{"constant 1 1-6 later-value", "constant 2 6-12 function-end"});
  CHECK(rangesOf("dbg-inlined-variable.c", "square") ==
        QStringList{"RDI 6-b call-clobber", "RBX e-18 clobber"});
  CHECK(rangesOf("dbg-dropped-by-isel-load-fold.c", "loaded").isEmpty());
  CHECK(rangesOf("dbg-dropped-by-machine-combiner.c", "product",
                 runFlags(example("dbg-dropped-by-machine-combiner.c"))
                     << "-mllvm" << "-aarch64-enable-mcr=false")
            .value(0)
            .startsWith("W8 4-c"));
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
