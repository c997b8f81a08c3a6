// Files as they come out of a bug report, a chat or a download.
#include "tests/support/tools.h"

#include "app/helpers/files.h"

#include <QDir>
#include <QProcess>
#include <QTest>

namespace cglens::test {
namespace {

QByteArray assemblyOfInput(const QString &path, const QByteArray &piped = {}) {
  const Result result = cglens({"record", path, "-o", scratch("t.cgtrace"), "--emit", "-"}, piped);
  INFO(path.toStdString() << ": " << result.err.toStdString());
  REQUIRE(result.status == 0);
  return result.out.mid(result.out.indexOf("twice:"));
}

constexpr auto TwiceInC =
    "// RUN: clang -O2 -S %s\n#include \"near.h\"\nint twice(int v) { return v * TWO; }\n";
constexpr auto TwiceInIr = "; RUN: llc -mtriple=riscv32 < %s\ndefine i32 @twice(i32 %v) {\n  %r = "
                           "add i32 %v, %v\n  ret i32 %r\n}\n";

} // namespace

TEST_CASE("gzip and a Markdown fence give the same code as the plain file") {
  writeFile("near.h", "#define TWO 2\n");
  for (const auto &[text, suffix, fence] :
       {std::tuple{TwiceInC, "c", "c"}, {TwiceInIr, "ll", "llvm"}}) {
    const QString name = QString("twice.") + suffix;
    const QByteArray expected = assemblyOfInput(writeFile(name, text));
    const QByteArray fenced = "```" + QByteArray(fence) + "\r\n" + text + "```\n";
    CHECK(assemblyOfInput(writeFile(name + ".gz", run("gzip", {"-c"}, text).out)) == expected);
    CHECK(assemblyOfInput(writeFile("fenced-" + name, fenced)) == expected);
    CHECK(assemblyOfInput(writeFile("report.md", "It breaks on this:\n\n" + fenced + "Why?\n")) ==
          expected);
  }
  CHECK(assemblyOfInput("-", "```c\nint twice(int v) { return v + v; }\n```\n").contains("addl"));
  checkRefused({"steps", writeFile("bad.md", "Look:\n```llvm\n\ndefine oops\n```\n")},
               {"bad.md:4:"});
  checkRefused({"steps", writeFile("cut.ll.gz", run("gzip", {"-c"}, TwiceInIr).out.chopped(30))},
               {"cut short"});
}

TEST_CASE("a name that is not UTF-8 is read, and its headers are found beside it") {
  writeFile("near.h", "#define TWO 2\n");
  const QString plain = writeFile("twice.c", TwiceInC);
  const auto inShell = [&](const QString &command) {
    return run("bash", {"-c", R"(cd "$1" && cp twice.c $'caf\xe9.c' && "$2" )" + command, "-",
                        scratch(""), app::helperPath("cglens")});
  };
  const Result result = inShell(R"(record $'caf\xe9.c' -o t.cgtrace --emit -)");
  CHECK(result.out.contains(R"(caf\351.c)"));
  CHECK(result.out.endsWith(assemblyOfInput(plain)));
  checkRefusal(inShell(R"(record twice.c -o $'\xe9.cgtrace')"), {"not UTF-8"});
}

TEST_CASE("a file that holds no code to compile is told what it is") {
  const QString source = writeFile("one.c", "int one(void) { return 1; }\n");
  for (const QString target :
       {"x86_64-linux-gnu", "x86_64-pc-windows-msvc", "x86_64-apple-macos", "wasm32"}) {
    REQUIRE(run("clang-22", {"--target=" + target, "-c", source, "-o", scratch("one.o")}).status ==
            0);
    checkRefused({"steps", scratch("one.o")}, {"is an object file", "-emit-llvm"});
  }
  REQUIRE(run("llvm-ar-22", {"rc", scratch("one.a"), scratch("one.o")}).status == 0);
  checkRefused({"steps", scratch("one.a")}, {"is an archive"});
  const QByteArray assembly = run("clang-22", {"-S", source, "-o", "-"}).out;
  for (const char *name : {"one.s", "pasted.txt"})
    checkRefused({"steps", writeFile(name, assembly)}, {"is assembly"});
  for (const char *name : {"one.rs", "pasted.txt"})
    checkRefused({"steps", writeFile(name, "pub fn one() -> u32 { 1 }\n")},
                 {"is Rust source", "--emit=llvm-ir"});
  checkRefused({"steps", writeFile("pasted.txt", readFile(source))}, {"looks like C", "-xc"});
  CHECK(cglens({"steps", writeFile("nothing.ll", "")}).err.contains("nothing.ll is empty"));
}

TEST_CASE("the window starts on Wayland with no X server, and says so if it can reach neither") {
  QProcess compositor;
  compositor.start("weston",
                   {"--backend=headless-backend.so", "--socket=test", "--shell=kiosk-shell.so",
                    "--no-config", "--width=1366", "--height=768"});
  REQUIRE(QTest::qWaitFor(
      [] { return QFile::exists(qEnvironmentVariable("XDG_RUNTIME_DIR") + "/test"); }, 60'000));
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char *name : {"DISPLAY", "QT_QPA_PLATFORM"})
    environment.remove(name);
  environment.insert("WAYLAND_DISPLAY", "test");
  environment.insert("WAYLAND_DEBUG", "client"); // It then prints each request to the compositor.
  QProcess window;
  window.setProcessEnvironment(environment);
  window.start(app::helperPath("cglens"), {example("spill-across-call-x86.ll")});
  QByteArray requests;
  CHECK(QTest::qWaitFor(
      [&] {
        requests += window.readAllStandardError();
        return requests.contains(".attach(wl_buffer") &&
               requests.contains("set_title(\"spill-across-call");
      },
      60'000));
  for (QProcess *process : {&window, &compositor}) {
    process->kill();
    process->waitForFinished();
  }
  checkRefusal(run("env", {"WAYLAND_DISPLAY=none", app::helperPath("cglens")}),
               {"cannot reach a display"});
}

} // namespace cglens::test
