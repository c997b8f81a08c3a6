// Source code is compiled as clang would, under whatever flags, and from wherever they come.
#include "tests/support/window_driver.h"

#include <QDir>
#include <QJsonDocument>

namespace cglens::test {
namespace {

/// What cglens emits, given these words.
QByteArray emittedBy(const QStringList &words, QString *messages = nullptr) {
  const Result result = cglens(
      QStringList{"record", "-o", scratch("t.cgtrace"), "--emit", scratch("output")} + words);
  INFO(result.err.toStdString());
  REQUIRE(result.status == 0);
  if (messages != nullptr)
    *messages = result.err;
  return readFile(scratch("output"));
}

/// Nothing if clang refuses the flags.
std::optional<QByteArray> emittedByClang(const QStringList &words) {
  if (run("clang-22", words + QStringList{"-o", scratch("output")}).status != 0)
    return std::nullopt;
  QByteArray bytes = readFile(scratch("output"));
  REQUIRE(QFile::remove(scratch("output")));
  return bytes;
}

void checkAsClang(const QString &path, const QStringList &flags, const QStringList &more = {}) {
  INFO(path.toStdString() << " " << flags.join(' ').toStdString());
  const auto expected = emittedByClang(flags + more + QStringList{path});
  REQUIRE(expected);
  CHECK((emittedBy(QStringList{path, "--"} + flags) == *expected));
}

QString makeProject(const QString &flags) {
  const QString root = scratch("my project");
  for (const char *folder : {"/src", "/include", "/build"})
    REQUIRE(QDir().mkpath(root + folder));
  writeFile("my project/include/limit.h", "#define LIMIT (BASE + 2)\n");
  writeFile("my project/src/other.h", "int other(void) { return BASE; }\n");
  const QString source = writeFile(
      "my project/src/main.c", "#include <limit.h>\nconst char *file = __FILE__, *word = WORD;\n"
                               "int limit(int x) { return x * LIMIT; }\n");
  writeFile(
      "my project/build/compile_commands.json",
      QJsonDocument(QJsonArray{QJsonObject{{"directory", root + "/build"},
                                           {"file", "../src/main.c"},
                                           {"command", "ccache /usr/bin/cc -I../include -DBASE=40 "
                                                       R"(-DWORD=\"a\ b\" -O2 )" +
                                                           flags + " -o main.o -c ../src/main.c"}}})
          .toJson());
  return source;
}

} // namespace

TEST_CASE("what is emitted equals clang's output under each set of its code-generation flags") {
  const QStringList targets{"x86_64-linux-gnu",    "aarch64-linux-gnu",     "riscv64-linux-gnu",
                            "arm-linux-gnueabihf", "powerpc64le-linux-gnu", "wasm32"};
  qsizetype turn = 0;
  for (const QByteArray &line : readFile(input("clang-flags.txt")).trimmed().split('\n')) {
    if (line.startsWith('#'))
      continue;
    INFO(line.toStdString());
    bool compared = false;
    for (const qsizetype last = ++turn + targets.size(); !compared && turn < last; ++turn) {
      const QStringList flags = QString(line).split(' ')
                                << "--target=" + targets[turn % targets.size()]
                                << (turn % 4 == 0 ? "-c" : "-S");
      const auto expected =
          emittedByClang(flags + QStringList{input("options.c"), "-fno-crash-diagnostics"});
      if (compared = expected.has_value(); compared)
        CHECK((emittedBy(QStringList{input("options.c"), "--"} + flags) == *expected));
    }
    CHECK(compared);
  }
}

TEST_CASE("CodeView's record of the command line, and a split .dwo file, are clang's") {
  checkAsClang(input("options.c"), {"--target=x86_64-pc-windows-msvc", "-O1", "-g", "-S"});
  const QStringList split{"-O1", "-g", "-gsplit-dwarf", "-c"};
  REQUIRE(emittedByClang(split + QStringList{input("options.c")}));
  const QByteArray expected = readFile(scratch("output.dwo"));
  REQUIRE(QFile::remove(scratch("output.dwo")));
  checkAsClang(input("options.c"), split);
  REQUIRE(QFile::remove(scratch("output.dwo")));
  emittedBy(QStringList{input("options.c"), "--"} + split);
  CHECK((readFile(scratch("output.dwo")) == expected));
}

TEST_CASE("the back end gets no option, and gives no warning, that clang's would not") {
  const QString call = writeFile("call.c", "int ext(int); int f(int a) { return ext(a) + a; }\n");
  CHECK(cglens({"check", call, "--verify", "--", "--target=wasm32", "-O2", "-g"}).status == 0);
  QString messages;
  emittedBy({call, "--", "--target=arm-none-eabi", "-mcpu=cortex-m3", "-O1"}, &messages);
  CHECK(messages == "");
}

TEST_CASE("an experiment on source code has clang's target too") {
  const QString path = writeFile("medium.c", "static int t[4]; int *f(void) { return t; }\n");
  const auto again =
      branch(recordAs("parent.cgtrace", path, {"-O2", "-mcmodel=medium"}), {.function = "f"});
  CHECK(std::ranges::count_if(again->function().assembly, [](const trace::Assembly &line) {
          return line.text.find("t(%rip)") != std::string::npos;
        }) == 1);
}

TEST_CASE("what cannot be honoured is left out with a message") {
  const auto plain = emittedByClang({"-O2", "-S", input("options.c")});
  for (const char *flag : {"-flto", "-flto=thin", "-emit-llvm", "-save-temps"}) {
    QString messages;
    CHECK((emittedBy({input("options.c"), "--", "-O2", flag}, &messages) == plain));
    CHECK(messages.contains(QString("left out '%1'").arg(flag)));
  }
}

TEST_CASE("each of clang's languages is compiled as clang would") {
  checkAsClang(writeFile("k.cl", "kernel void k(global float *p) { p[1] = p[0] * 3; }\n"),
               {"--target=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-nogpulib", "-S"});
  const QByteArray device = "__attribute__((global)) void k(float *p) { p[1] = p[0] * 3; }\n";
  checkAsClang(writeFile("k.cu", device),
               {"--offload-arch=sm_70", "-nogpulib", "-nogpuinc", "-O2", "-S"},
               {"--offload-device-only"});
  checkAsClang(writeFile("k.hip", device),
               {"--offload-arch=gfx90a", "-nogpulib", "-nogpuinc", "-fuse-cuid=none", "-O2", "-S"},
               {"--offload-device-only"});
  checkAsClang(
      writeFile("o.m", "@interface A - (int)size; @end\nint f(A *a) { return [a size]; }\n"),
      {"-O2", "-S", "-w"});
  const QByteArray twice = "int twice(int v) { return v + v; }\n";
  for (const char *name : {"t.h", "t.c.txt"})
    checkAsClang(writeFile(name, twice), {"-O2", "-S"}, {"-xc"});
  for (const char *name : {"t.hpp", "T.CXX.TXT", "T.Cpp"})
    checkAsClang(writeFile(name, twice), {"-O2", "-S"}, {"-xc++"});
  CHECK(cglens({"steps", writeFile("i.h", "static inline " + twice)})
            .err.contains("-femit-all-decls"));
}

TEST_CASE("a -cc1 line gives the flags, after -- or on a RUN: line") {
  const QStringList line{"-cc1", "-triple", "aarch64", "-S", "-O2"};
  const QString path =
      writeFile("one.c", "// RUN: %clang_cc1 -triple aarch64 -O2 -S %s -o - | FileCheck %s\n"
                         "#include <stddef.h>\nsize_t twice(size_t v) { return v + v; }\n");
  const auto expected = emittedByClang(
      line + QStringList{"-isystem",
                         run("clang-22", {"-print-resource-dir"}).out.trimmed() + "/include",
                         path});
  CHECK((emittedBy({path}) == expected));
  CHECK((emittedBy(QStringList{path, "--"} + line) == expected));
  CHECK((emittedBy(QStringList{path, "--"} + line + QStringList{"-x", "c", path}) == expected));
}

TEST_CASE("the script of a crash of clang's is read, and never run") {
  const QString path =
      writeFile("boom.c", "#include <stddef.h>\nvoid f(size_t n) { __builtin_ia32_wrpkru(n); }\n"
                          "int g(void) { return WORD[0]; }\n");
  run("clang-22", {"-O1", "-S", "-mpku", R"(-DWORD="a \"$b")", path, "-o", scratch("boom.s"),
                   "-gen-reproducer=always", "-fcrash-diagnostics-dir=" + scratch("crash")});
  const QString script = QDir(scratch("crash")).entryInfoList({"*.sh"}).value(0).filePath();
  const QByteArray text = readFile(script);
  REQUIRE(run("env", {"-C", scratch("crash"), "sh", script}).status == 0);
  CHECK((emittedBy({script}) == readFile(script.chopped(1))));

  const QByteArray written = scratch("written").toUtf8();
  QString messages;
  emittedBy(
      {writeFile("crash/edited.sh", text.trimmed() + " -load x.so -dependency-file " + written +
                                        " -fno-such-flag; touch " + written + "\r\n")},
      &messages);
  for (const char *word : {"-load x.so", "-dependency-file", "-fno-such-flag"})
    CHECK(messages.contains(word));
  CHECK(!QFile::exists(written));
  checkRefused({"steps", writeFile("alone.sh", text)}, {"not beside it"});
}

TEST_CASE("with -p it takes a file's flags from its project, less those that write or load") {
  const QString source = makeProject("-MD -MF main.d -fplugin=./x.so -fconserve-stack");
  const QString build = scratch("my project/build");
  const auto expected = emittedByClang({"-working-directory=" + build, "-I../include", "-DBASE=40",
                                        R"(-DWORD="a b")", "-O2", "-c", "../src/main.c"});
  QString messages;
  CHECK((emittedBy({source, "-p", build}, &messages) == expected));
  for (const char *word : {"'-MD', '-MF main.d'", "-fplugin=./x.so", "-fconserve-stack"})
    CHECK(messages.contains(word));
  CHECK(QDir(build).entryList(QDir::Files) == QStringList{"compile_commands.json"});

  CHECK(emittedBy({source, "-p", build, "--", "-S", "-UBASE", "-DBASE=75"}).contains("$77"));
  CHECK(emittedBy({scratch("my project/src/other.h"), "-p", build, "--", "-S"}, &messages)
            .contains("$40"));
  CHECK(messages.contains("inferred from"));
  CHECK(cglens({"reproduce", source, "-p", build, "--before", "machine-scheduler", "--nearest",
                "-o", scratch("t.mir")})
            .status == 0);
  checkRefused({"steps", source, "-p", scratch("")}, {"compile_commands.json"});
  checkRefused({"steps", source, "-p", writeFile("broken.json", "[{")},
               {"no list of compile commands"});
}

TEST_CASE("the window offers the project that it finds above a file") {
  const QString source = makeProject({});
  WindowDriver driver;
  driver.window().open({.input = source});
  const app::Banner *banner = &driver.window().banner();
  driver.waitUntil([&] { return banner->text().contains("limit.h"); });
  auto *offer = banner->findChild<QPushButton *>();
  REQUIRE(offer->text() == "Use the project's flags");
  driver.click(offer);
  driver.settle();
  CHECK(driver.cursor().timeline().info().name == "limit");
}

TEST_CASE("clang cannot write while any of its flags are a file's") {
  // A flag of the user's own is never left out, so it stands here for one that was misjudged.
  const QStringList writing{
      "--",  "-DBASE=1", "-DWORD=0",        "-I" + scratch("my project/include"),
      "-MD", "-MF",      scratch("written")};
  const QString source = makeProject({});
  checkRefused(QStringList{"steps", source, "-p", scratch("my project/build"), "--"} +
                   writing.mid(4),
               {"Read-only"});
  CHECK(!QFile::exists(scratch("written")));
  CHECK(cglens(QStringList{"steps", source} + writing).status == 0);
  CHECK(QFile::exists(scratch("written")));
}

} // namespace cglens::test
