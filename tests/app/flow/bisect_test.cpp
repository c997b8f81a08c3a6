// `cglens bisect`, and leaving out optional work.
#include "tests/support/planting.h"

#include "app/helpers/recorder_job.h"

namespace cglens::test {
namespace {

QString script(const QByteArray &body) {
  const QString path = writeFile("a test.sh", "#!/bin/sh\n" + body + "\n");
  QFile::setPermissions(path, QFile::permissions(path) | QFile::ExeOwner);
  return path;
}

QJsonValue bisected(const QString &path, const QByteArray &test, const QStringList &more = {}) {
  return cglensJson(QStringList{"bisect", path, "--test", script(test)} + more);
}

QByteArray emittedWithout(const QString &trace, const trace::Omission &omission) {
  app::RecorderJob job({.input = trace,
                        .emit = scratch("without.s"),
                        .experiment = trace::Experiment{.omissions = {omission}}},
                       app::RecorderJob::Messages::Keep);
  job.wait();
  REQUIRE(job.result() == app::JobResult::Done);
  return readFile(scratch("without.s"));
}

} // namespace

TEST_CASE("what is left out gives the code that llc's own flags give") {
  const QString path = example("critical-edge-machine-sink-x86.ll");
  const QString trace = recordAs("whole.cgtrace", path);
  const auto llc = [](const QString &of, const QStringList &flags) {
    return run("llc-22", runFlags(of) + flags + QStringList{of, "-o=-"}).out;
  };
  CHECK(llc(path, {"-disable-machine-sink"}) != llc(path, {}));
  CHECK(emittedWithout(trace, {"", "machine-sink"}) == llc(path, {"-disable-machine-sink"}));
  CHECK(emittedWithout(trace, {"another", "machine-sink"}) == llc(path, {}));
  CHECK(emittedWithout(trace, {}) == llc(path, {"-opt-bisect-limit=0"}));

  const QString combined = input("flow/upper-half.ll");
  CHECK(llc(combined, {"-debug-counter=dagcombine=0-5"}) != llc(combined, {}));
  CHECK(emittedWithout(recordAs("combined.cgtrace", combined),
                       {"pack", "x86-isel", {{6, UINT32_MAX}}}) ==
        llc(combined, {"-debug-counter=dagcombine=0-5"}));
}

TEST_CASE("bisect narrows a wrong pattern to selection, by a test that runs it") {
  const QString driver =
      writeFile("driver.c", "unsigned long pack(unsigned long, unsigned char *);\n"
                            "int main(void) { unsigned char b = 0x5a;\n"
                            "  return pack(0x1111111122222222, &b) != 0x2222225a; }\n");
  const QByteArray program = scratch("driver").toUtf8();
  const QJsonValue culprit =
      bisected(input("flow/upper-half.ll"), "clang-22 '" + driver.toUtf8() + "' \"$1\" -o '" +
                                                program + "' && '" + program + "'")["culprit"];
  CHECK(culprit["function"] == "pack");
  CHECK(culprit["pass"] == "x86-isel");
  CHECK(culprit["summary"].toString().contains("tryToFoldExtOfLoad"));
  CHECK(
      (*timelineOf(input("flow/upper-half.ll")))[static_cast<std::size_t>(culprit["step"].toInt())]
          .kind() == "dag.rewrite");
}

TEST_CASE("with no test, bisect runs the program and names the function and the pass") {
  const QString architecture = GENERATE("x86_64", "aarch64");
  const std::optional<QByteArray> right = outputWith(architecture, {});
  unsigned seed = 0;
  while (outputWith(architecture, plantFlags("swap", "machine-sink", seed)).value_or(*right) ==
         *right)
    REQUIRE(++seed < 20);
  const Result result = cglens(QStringList{"bisect", checksumFor(architecture), "--json", "--"} +
                               plantFlags("swap", "machine-sink", seed));
  const QJsonValue culprit = QJsonDocument::fromJson(result.out)["culprit"];
  CHECK(culprit["function"] == "mix");
  CHECK(culprit["pass"] == "value-planter");
  CHECK(culprit["alone"] == true);
  CHECK(result.err.contains("Again, without it: passes"));
  CHECK(cglensJson({"bisect", checksumFor(architecture)})["culprit"].isNull());
}

TEST_CASE("bisect builds source code at -O0 to compare with") {
  CHECK(
      cglens({"bisect", input("flow/checksum.c"), "--", "-O2"}).out.startsWith("The test passes"));
}

TEST_CASE("if the test fails with every optional pass off, bisect tries the other selector") {
  const QString path =
      writeFile("two.ll", "target triple = \"aarch64-linux-gnu\"\n"
                          "define i64 @fine(i64 %x) { ret i64 %x }\n"
                          "define i32 @odd(i32 %x) { %y = sdiv i32 %x, 4\n ret i32 %y }\n");
  // The test wants the code that GlobalISel gives the second function.
  const QByteArray global =
      run("llc-22", {path, "-opt-bisect-limit=0", "-global-isel", "-o=-"}).out;
  REQUIRE(global != run("llc-22", {path, "-opt-bisect-limit=0", "-o=-"}).out);
  const QString wanted = writeFile("wanted.s", global.mid(global.indexOf("odd:")));
  const QJsonValue answer =
      bisected(path, "sed -n '/^odd:/,$p' \"$1\" | cmp -s - '" + wanted.toUtf8() + "'");
  CHECK(answer["culprit"]["function"] == "odd");
  CHECK(answer["culprit"]["pass"] == "aarch64-isel");
  CHECK(answer["summary"].toString().startsWith("The test fails with every optional pass off."));

  const QJsonValue never = bisected(path, "exit 1");
  CHECK(never["culprit"].isNull());
  CHECK(never["summary"].toString().contains("fails with the other selectors too"));
}

TEST_CASE("bisect's test answers as for git, and has a time limit") {
  const QString path = example("critical-edge-machine-sink-x86.ll");
  const QString whole = writeFile("whole.s", run("llc-22", runFlags(path) << path << "-o=-").out);
  const QByteArray isWhole = "cmp -s \"$1\" '" + whole.toUtf8() + "'";
  CHECK(bisected(path, "exit 0")["culprit"].isNull());
  checkRefused({"bisect", path, "--test", script("exit 125")}, {"cannot be tested"});
  checkRefused({"bisect", path, "--test", script("echo no room >&2; exit 200")},
               {"stops the search", "no room"});
  checkRefused({"bisect", path, "--test", scratch("absent")}, {"cannot start"});
  checkRefused({"bisect", path}, {"no main", "--test"});
  // One that fails only the first time.
  checkRefused({"bisect", path, "--test", script("! mkdir '" + scratch("once").toUtf8() + "'")},
               {"the same answer twice"});
  const Result hanging = cglens({"bisect", path, "--test-timeout", "1", "--test",
                                 script("if " + isWhole + "; then sleep 100; fi")});
  CHECK(hanging.status == 0);
  CHECK(hanging.err.contains("does not end within 1 s"));
  CHECK(hanging.out.contains("the test fails with"));
}

} // namespace cglens::test
