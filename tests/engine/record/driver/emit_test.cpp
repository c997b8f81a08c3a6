// Recording changes nothing: what is emitted is compared with llc's own output.
#include "tests/fuzz/parsers.h"
#include "tests/support/foreign_inputs.h"
#include "tests/support/tools.h"

#include <QRegularExpression>

namespace cglens::test {
namespace {

/// With `fromRunLine`, cglens has to find the flags for itself.
void checkSameOutput(const QString &tool, const QString &path, const QStringList &flags,
                     bool fromRunLine = false) {
  INFO(path.toStdString() << " " << flags.join(' ').toStdString());
  // One name for both, as some debug formats hold the output's name.
  const QString output = scratch("output");
  const Result reference = run(tool, flags + QStringList{path, "-o", output});
  INFO(reference.err.toStdString());
  REQUIRE(reference.status == 0);
  const QByteArray expected = readFile(output);
  REQUIRE(QFile::remove(output));

  const Result result =
      cglens(QStringList{"record", path, "-o", scratch("t.cgtrace"), "--emit", output, "--"} +
             (fromRunLine ? QStringList() : flags));
  INFO(result.err.toStdString());
  REQUIRE(result.status == 0);
  CHECK((readFile(output) == expected));
}

} // namespace

TEST_CASE("what is emitted equals llc's output on every example") {
  for (const QString &path : examples())
    checkSameOutput("llc-22", path, runFlags(path), true);
}

TEST_CASE("what is emitted equals llc's output on the stb libraries") {
  for (const char *library : {"stb_image", "stb_truetype", "stb_vorbis"})
    checkSameOutput("llc-22", realCode(library), {"-O2"});
  checkSameOutput("llc-22", realCode("stb_truetype"), {"-O2", "-filetype=obj"});
  checkSameOutput("llc-22", realCode("stb_truetype"), {"-O0"});
}

TEST_CASE("what is emitted equals llc's output under the flags that shape the pipeline") {
  for (const char *flags :
       {"-mtriple=x86_64-linux-gnu -O0", "-mtriple=aarch64-linux-gnu -O0",
        "-mtriple=aarch64 -O2 -global-isel", "-mtriple=x86_64-linux-gnu -O3 -filetype=obj",
        "-mtriple=x86_64-pc-windows-msvc -filetype=obj",
        "-mtriple=arm64-apple-macosx -filetype=obj", "-mtriple=x86_64 -filetype=null",
        "-mtriple=x86_64 -stop-after=greedy,1", "-mtriple=x86_64 -stop-before=finalize-isel",
        "-mtriple=x86_64 -stop-after=codegenprepare",
        "-mtriple=x86_64 -start-before=codegenprepare",
        "-mtriple=x86_64 -start-after=loop-reduce -stop-after=machine-sink",
        "-march=x86 -mcpu=i486",
        "-mtriple x86_64 -O=1 -asm-verbose=false -show-mc-encoding -output-asm-variant=1",
        "-mtriple=riscv64 -mattr=+c -M no-aliases -regalloc=basic -relocation-model=pic"})
    checkSameOutput("llc-22", input("branching.ll"), QString(flags).split(' '));
}

TEST_CASE("what is emitted equals llc's output when it resumes from machine code") {
  const QString mir = scratch("resumed.mir");
  REQUIRE(run("llc-22", {"-mtriple=x86_64", "-stop-before=phi-node-elimination",
                         input("branching.ll"), "-o", mir})
              .status == 0);
  checkSameOutput("llc-22", mir, {"-mtriple=x86_64", "-start-before=phi-node-elimination"});
  checkSameOutput("llc-22", mir, {"-mtriple=x86_64", "-run-pass=livevars,phi-node-elimination"});
  checkSameOutput("llc-22", mir, {"-mtriple=x86_64", "-run-pass=none"});
}

TEST_CASE("what is emitted equals llc's output for bitcode") {
  const QString bitcode = scratch("branching.bc");
  REQUIRE(run("llvm-as-22", {input("branching.ll"), "-o", bitcode}).status == 0);
  checkSameOutput("llc-22", bitcode, {"-mtriple=aarch64"});
}

TEST_CASE("what is emitted equals llc's output for every target that llc lists") {
  const QString listing =
      QString(run("llc-22", {"--version"}).out).section("Registered Targets:", 1);
  int compiled = 0;
  for (const QString &line : listing.split('\n', Qt::SkipEmptyParts)) {
    const QStringList flags{"-march=" + line.trimmed().section(' ', 0, 0),
                            "-mtriple=unknown-unknown-unknown"};
    if (run("llc-22", flags + QStringList{input("branching.ll"), "-o", scratch("probe.s")})
            .status != 0)
      continue;
    checkSameOutput("llc-22", input("branching.ll"), flags);
    for (const auto &timeline : timelines(openTrace(scratch("t.cgtrace"))))
      CHECK(timeline->stateAfter(timeline->last()).level == trace::Level::Machine);
    ++compiled;
  }
  CHECK(compiled >= 45);
}

TEST_CASE("what is emitted equals clang's object file for C and C++") {
  for (const QString &path : examples({"*.c"}) + QStringList{input("exceptions.cpp")})
    checkSameOutput("clang-22", path,
                    runFlags(path).replaceInStrings(QRegularExpression("^-S$"), "-c"),
                    !runFlags(path).contains("-S"));
}

TEST_CASE("a packet has the same instructions in an object file as in assembly") {
  const auto countWith = [](const QString &flag) {
    return cglensJson({"stats", example("pipeline-fir-hexagon.c"), "--", "--target=hexagon", "-O2",
                       flag})["functions"][0]["instructions"]
        .toInt();
  };
  CHECK(countWith("-c") == countWith("-S"));
}

TEST_CASE("what is emitted equals llc's output for other compilers' IR and other object formats") {
  for (const auto &[path, flags, shows] : foreignInputs()) {
    INFO(shows.toStdString());
    CHECK(run("llc-22", flags + QStringList{path, "-print-after-all", "-o", scratch("output")})
              .err.contains(shows));
    checkSameOutput("llc-22", path, flags);
    for (const auto &timeline : timelines(openTrace(scratch("t.cgtrace"))))
      useFunction(timeline, qHash(shows));
  }
}

TEST_CASE("a module with no functions is emitted, and the commands say that it has none") {
  const QString path = writeFile("data.ll", "@answer = global i32 42\ndeclare void @f()\n");
  checkSameOutput("llc-22", path, {"-mtriple=x86_64"});
  checkSameOutput("llc-22", writeFile("empty.ll", ""), {"-mtriple=x86_64"});
  CHECK(cglensJson({"steps", path})["steps"] == QJsonArray());
  CHECK(cglensJson({"check", path})["findings"] == QJsonArray());
  checkRefused({"show", path, "--at", "0", "--view", "cfg"}, {"defines no functions"});
}

} // namespace cglens::test
