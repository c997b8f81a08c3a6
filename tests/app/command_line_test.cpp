#include "tests/support/tools.h"

#include <QImage>
#include <QJsonDocument>
#include <QXmlStreamReader>

namespace cglens::test {
namespace {

/// Requires that the file is well-formed, and holds only shapes and text.
QString textOfSvg(const QString &path) {
  QStringList runs;
  QXmlStreamReader xml(readFile(path));
  while (!xml.atEnd())
    if (xml.readNext() == QXmlStreamReader::StartElement) {
      REQUIRE(
          QStringList{"svg", "title", "desc", "defs", "g", "rect", "path", "use", "text"}.contains(
              xml.name()));
      if (xml.name() == u"text")
        runs << xml.readElementText();
    }
  REQUIRE(xml.error() == QXmlStreamReader::NoError);
  return runs.join('\n');
}

} // namespace

TEST_CASE("steps gives every step its fields in order") {
  const QJsonArray steps =
      cglensJson({"steps", example("inserter-select-diamond-sparc.ll")})["steps"].toArray();
  REQUIRE(steps.size() > 100);
  for (int index = 0; index < steps.size(); ++index) {
    const QJsonValue step = steps[index];
    REQUIRE((step["index"] == index && step["function"] == "select_diamond"));
    REQUIRE(
        (step["pass"].isString() && step["pass_instance"].isDouble() && step["inferred"].isBool()));
    if (step["kind"] == "sched.pick")
      REQUIRE((step["cycle"].isDouble() && step["reason"].isString() &&
               step["ready"].toArray().contains(step["unit"])));
  }
}

TEST_CASE("a block keeps its id when it is renumbered") {
  const auto idOf = [](const char *step, const QString &irName) {
    for (const QJsonValue block : cglensJson({"show", example("long-branch-split-mips.ll"), "--at",
                                              step, "--view", "cfg"})["blocks"]
                                      .toArray())
      if (block["heading"].toString().endsWith(irName))
        return std::pair(block["id"].toInt(), block["name"].toString());
    return std::pair(-1, QString());
  };
  const auto [before, oldName] = idOf("before:mips-branch-expansion", ".big");
  const auto [after, newName] = idOf("after:mips-branch-expansion", ".big");
  CHECK((oldName == "bb.1" && newName == "bb.4"));
  CHECK(before == after);
}

TEST_CASE("a saved trace answers as its input does") {
  const QString path = example("dbg-struct-fragments.c");
  record(path);
  for (const char *view : {"listing", "cfg", "dag", "schedule", "cycles", "variables"}) {
    const Result direct = cglens({"show", path, "--at", "end", "--view", view});
    CHECK(direct.out.count('\n') > 2);
    CHECK(cglens({"show", scratch("recorded.cgtrace"), "--at", "end", "--view", view}).out ==
          direct.out);
  }
}

TEST_CASE("the function option records only that function and takes a demangled name") {
  const QString trace = scratch("one.cgtrace");
  REQUIRE(
      cglens({"record", input("motion/outlined.ll"), "-o", trace, "--function", "second"}).status ==
      0);
  CHECK(column(cglensJson({"steps", trace, "--kind", "input"})["steps"], "function") ==
        QStringList{"second"});
  checkRefused({"steps", trace, "--function", "first"}, {"no steps of 'first'"});
  CHECK(column(cglensJson({"steps", input("exceptions.cpp"), "--kind", "input", "--function",
                           "shop::total(int, int)"})["steps"],
               "function") == QStringList{"_ZN4shop5totalEii"});
}

TEST_CASE("export draws each view as SVG with real text and as PNG") {
  const auto [name, step, view,
              word] = GENERATE(table<const char *, const char *, const char *, const char *>({
      {"inserter-select-diamond-sparc.ll", "after:finalize-isel", "cfg", "PHI"},
      {"inserter-select-diamond-sparc.ll", "after:finalize-isel", "listing", "SELECT_CC_Int_ICC"},
      {"sdag-call-glue-chain-x86.ll", "after:x86-isel", "schedule", "ADJCALLSTACKUP64"},
      {"sdag-call-glue-chain-x86.ll", "after:x86-isel", "dag", "CALL64pcrel32"},
      {"misched-hide-load-latency-cortex-a55.ll", "after:machine-scheduler", "cycles",
       "CortexA55UnitLd"},
      {"dbg-range-register-clobber.c", "end", "variables", "[0x6, 0xd)"},
  }));
  for (const char *file : {"picture.svg", "picture.png"})
    REQUIRE(cglens({"export", example(name), "--at", step, "--view", view, "-o", scratch(file)})
                .status == 0);
  CHECK(textOfSvg(scratch("picture.svg")).contains(word));
  const QImage image(scratch("picture.png"));
  std::set<QRgb> colours;
  for (int y = 0; y < image.height(); y += 3)
    for (int x = 0; x < image.width(); x += 3)
      colours.insert(image.pixel(x, y));
  CHECK(colours.size() > 50);
}

TEST_CASE("a name that looks like markup stays text in an export") {
  const QString path = writeFile(
      "markup.ll", "define void @\"<b>&\\01\"() {\n\"<script>x{|}\\22\":\n  ret void\n}\n");
  for (const char *view : {"cfg", "listing"}) {
    REQUIRE(
        cglens({"export", path, "--at", "0", "--view", view, "-o", scratch("markup.svg")}).status ==
        0);
    CHECK(textOfSvg(scratch("markup.svg")).contains("<script>x{|}\""));
  }
}

TEST_CASE("a syntax error gives the file and the line and the column") {
  checkRefused({"steps", writeFile("bad.ll", "define void @f() {\n  ret oops\n}\n")},
               {"bad.ll:2:7"});
  checkRefused({"steps", writeFile("bad.c", "int f(void) {\n  return oops;\n}\n")}, {"bad.c:2:10"});
  checkRefused({"steps", writeFile("bad.mir", "---\nname: f\nbody: |\n  bb.0:\n    OOPS\n...\n"),
                "--", "-mtriple=x86_64", "-run-pass=none"},
               {"bad.mir:5:5", "OOPS"});
}

TEST_CASE("an unknown name is given back with the nearest valid ones") {
  const QString path = example("sdag-call-glue-chain-x86.ll");
  checkRefused({"steps", path, "--", "-mtriple=aarch46-linux-gnu"}, {"'aarch46'", "aarch64"});
  checkRefused({"steps", path, "--", "-march=riscv46"}, {"'riscv46'", "riscv64"});
  checkRefused({"steps", path, "--", "-mtriple=x86_64", "-mcpu=skylak"}, {"'skylak'", "skylake"});
  checkRefused({"steps", path, "--", "-enable-mishced"}, {"'-enable-mishced'", "-enable-misched"});
  checkRefused({"steps", path, "--", "-stop-after=gredy"}, {"'gredy'", "greedy"});
  checkRefused({"steps", path, "--function", "call_glu"}, {"'call_glu'", "call_glue"});
  checkRefused({"steps", path, "--kind", "sched.pik"}, {"'sched.pik'", "sched.pick"});
  checkRefused({"steps", path, "--jsno"}, {"'--jsno'", "--json"});
  checkRefused({"stpes", path}, {"'stpes'", "steps"});
  checkRefused({"show", path, "--view", "cgf", "--at", "0"}, {"'cgf'", "cfg"});
  checkRefused({"show", path, "--view", "cfg", "--at", "after:machine-snk"},
               {"'machine-snk'", "machine-sink"});

  const QString source = example("dbg-range-block-end.c");
  checkRefused({"steps", source, "--", "--target=aarch46-linux-gnu"}, {"'aarch46'", "aarch64"});
  checkRefused({"steps", source, "--", "--target=x86_64-linux-gnu", "-march=skylak"},
               {"'skylak'", "skylake"});
  checkRefused({"steps", source, "--", "--target=aarch64-linux-gnu", "-mcpu=cortex-a5x"},
               {"cortex-a5x", "cortex-a5"});
}

TEST_CASE("bad usage is refused and overwrites nothing") {
  const QString path = writeFile("mine.ll", readFile(input("motion/outlined.ll")));
  const QString precious = writeFile("precious.cgtrace", "an earlier trace");
  checkRefused({"record", path}, {"-o"});
  checkRefused({"record", path, "-o", path}, {"is the input"});
  checkRefused({"record", scratch("absent.ll"), "--force", "-o", precious}, {"absent.ll"});
  checkRefused({"record", path, "--force", "-o", precious, "--", "-mcpu=none"}, {"none"});
  checkRefused({"record", path, "-o", scratch("no/such/folder.cgtrace")}, {"cannot write"});
  checkRefused({"steps", precious}, {"not a cglens trace"});
  checkRefused({"show", path, "--at", "0", "--view", "cfg"}, {"--function", "first", "second"});
  checkRefused({"show", path, "--at", "99999", "--view", "cfg", "--function", "first"},
               {"no step 99999"});
  checkRefused({"export", path, "--at", "0", "--view", "cfg", "-o", scratch("a.gif")}, {".svg"});
  checkRefused({path}, {"needs a display"});
  CHECK(readFile(precious) == "an earlier trace");
  CHECK(readFile(path) == readFile(input("motion/outlined.ll")));
}

TEST_CASE("when LLVM dies the steps so far are kept and the trace is good input") {
  const auto [name, function, pass,
              message] = GENERATE(table<const char *, const char *, const char *, const char *>({
      {"crash-cannot-select-x86.ll", "wrong_target", "x86-isel", "Cannot select"},
      {"crash-segfault-fast-scheduler-x86.ll", "clamped_shift", "x86-isel", "Segmentation fault"},
      {"crash-stale-successor-riscv.mir", "stale_successor", "", "machine code errors"},
  }));
  const QString trace = scratch("crash.cgtrace");
  const Result recorded =
      cglens({"record", example(name), "-o", trace, "--emit", scratch("never.s")});
  CHECK(recorded.status == 3);
  CHECK(recorded.err.contains(message));
  CHECK(!QFile::exists(scratch("never.s")));

  const QJsonValue answer = cglensJson({"steps", trace});
  const QJsonValue last = answer["steps"][answer["steps"].toArray().size() - 1];
  CHECK((last["kind"] == "crash" && last["function"] == function && last["pass"] == pass));
  const Result direct = cglens({"steps", example(name), "--json"});
  CHECK(direct.status == 3);
  CHECK(QJsonDocument::fromJson(direct.out).object() == answer.toObject());
}

} // namespace cglens::test
