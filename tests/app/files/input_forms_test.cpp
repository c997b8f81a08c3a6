// Files as people bring them.
#include "app/window/files/flags_dialog.h"
#include "engine/replay/navigation.h"
#include "tests/support/foreign_inputs.h"
#include "tests/support/window_driver.h"
#include <QComboBox>
#include <QDir>
#include <QPushButton>
#include <QTest>

namespace cglens::test {

TEST_CASE("a file as people save it gives the same code as a clean one") {
  for (const char *name : {"inserter-select-diamond-sparc.ll", "mir-run-one-pass-riscv.mir",
                           "dbg-range-register-clobber.c"}) {
    const QString saved = writeFile("café au lait " + QString(name),
                                    "\xEF\xBB\xBF" + readFile(example(name)).replace("\n", "\r\n"));
    const auto listing = [](const QString &path) {
      return cglensJson({"show", path, "--at", "end", "--view", "listing"})["blocks"].toArray();
    };
    REQUIRE(!listing(example(name)).isEmpty());
    CHECK(listing(saved) == listing(example(name)));
    CHECK(listing(writeFile(name, readFile(example(name)).trimmed())) == listing(example(name)));
  }
}

TEST_CASE("standard input gives the same code as the file") {
  const QString bitcode = compileWith("clang-22", "piped.bc");
  for (const QString &path :
       {example("inserter-select-diamond-sparc.ll"), example("mir-run-one-pass-riscv.mir"),
        example("dbg-range-register-clobber.c"), bitcode}) {
    INFO(path.toStdString());
    const Result clean = cglens({"steps", path, "--kind", "pass", "--kind", "sched", "--json"});
    REQUIRE(clean.out.size() > 100);
    for (const char *name : {"-", "/dev/stdin"})
      CHECK((cglens({"steps", name, "--kind", "pass", "--kind", "sched", "--json"}, readFile(path))
                 .out == clean.out));
  }
  const QString trace = recordAs("piped.cgtrace", example("spill-across-call-x86.ll"));
  CHECK((cglens({"steps", "-"}, readFile(trace)).out == cglens({"steps", trace}).out));
  checkRefusal(cglens({"steps", "-"}, "define void @f() {\n  ret oops\n}\n"), {"<stdin>:2:7"});
}

// Root may write anywhere, so the proof is that the folder is never touched.
TEST_CASE("nothing is written beside an input in a read-only folder") {
  const QString folder = scratch("données à lire");
  REQUIRE(QDir().mkpath(folder));
  const QString path =
      writeFile("données à lire/é b.c", readFile(example("dbg-range-register-clobber.c")));
  QFile::setPermissions(folder, QFile::ReadOwner | QFile::ExeOwner);
  const QDateTime before = QFileInfo(folder).lastModified();
  WindowDriver driver;
  driver.open(path);
  driver.press("A");
  driver.answer("kept elsewhere");
  driver.press("End");
  driver.press("6");
  CHECK(driver.window().banner().text() == "");
  CHECK(driver.painted(views::View::Variables).join(' ').contains("[0x6, 0xd)"));
  CHECK(QFileInfo(folder).lastModified() == before);
  QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

TEST_CASE("a missing source file gives way to the input") {
  const QString source = writeFile("gone.c", readFile(example("dbg-range-register-clobber.c")));
  REQUIRE(run("clang-22", {"--target=x86_64-linux-gnu", "-O2", "-g", "-S", "-emit-llvm", source,
                           "-o", scratch("gone.ll")})
              .status == 0);
  REQUIRE(QFile::remove(source));
  WindowDriver driver;
  driver.open(scratch("gone.ll"), {"-O2"});
  driver.press("End");
  driver.press("6");
  CHECK(driver.window().banner().text() == "");
  CHECK(driver.painted(views::View::Variables).join(' ').contains("[0x6, 0xd)"));
  const QLabel *said =
      driver.window().workspace().paneOf(views::View::Source).findChild<QLabel *>("caveat");
  CHECK(said->text().endsWith("gone.c: there is no such file."));
  CHECK(driver.rows(views::View::Source).at(0).line.text.startsWith("; ModuleID"));
}

TEST_CASE("IR that cannot be read is said to be from another LLVM only if it is") {
  const QByteArray code =
      "define void @f() {\n  teleport\n}\n!llvm.ident = !{!0}\n!0 = !{!\"clang version ";
  checkRefused({"steps", writeFile("new.ll", code + "31.0.2\"}\n")},
               {"new.ll:2:3", "newer LLVM (clang version 31.0.2)"});
  CHECK(!cglens({"steps", writeFile("old.ll", code + "19.1.0\"}\n")}).err.contains("newer"));
  checkRefused({"steps", input("clang-23.bc")}, {"newer LLVM (LLVM23"});
  checkRefused({"steps", compileWith("clang-14", "goto.ll")},
               {"goto.ll: Broken module", "text from an older LLVM"});
}

TEST_CASE("C++ and Rust functions are listed and found by their demangled names") {
  WindowDriver driver;
  for (const auto &[compiler, typed, name] :
       {std::tuple{"clang-14", "largest<int", "int shop::largest<int, 3>(int const (&) [3])"},
        {"rustc", "basket::pri", "basket::price"}}) {
    const QString path = compileWith(compiler, QString(compiler) + ".bc");
    driver.open(path);
    driver.press("Ctrl+P");
    auto *picker = driver.window().findChild<app::FunctionPicker *>();
    picker->lineEdit()->selectAll();
    QTest::keyClicks(picker, typed);
    QTest::keyClick(picker, Qt::Key_Return);
    driver.settle();
    CHECK(picker->currentText() == name);
    CHECK(driver.cursor().timeline().info().demangled == name);
    CHECK(cglensJson({"steps", path, "--function", name, "--kind", "input"})["steps"]
              .toArray()
              .size() == 1);
  }
}

TEST_CASE("a name that several functions share is refused with their mangled names") {
  const QString path =
      writeFile("shared.cpp", "struct A { virtual ~A(); };\nvoid f();\nA::~A() { f(); }\n");
  checkRefused({"show", path, "--function", "A::~A()", "--at", "0", "--view", "cfg"},
               {"_ZN1AD0Ev", "_ZN1AD2Ev"});
}

TEST_CASE("a Rust name reads as it does in Rust") {
  const QString name = "_ZN70_$LT$alloc..vec..Vec$LT$T$C$A$GT$$u20$as$u20$core..ops..drop..Drop$GT$"
                       "4drop17h0123456789abcdefE";
  const QString expected =
      QString(run("c++filt", {"--format=rust", "--no-verbose", name}).out).trimmed();
  REQUIRE(expected.startsWith("<alloc::vec::Vec<T,A> as "));
  const auto trace =
      record(writeFile("rust.ll", "define void @\"" + name.toUtf8() + "\"() {\n  ret void\n}\n"));
  CHECK(views::qt(trace->functions().at(0).info.demangled) == expected);
}

TEST_CASE("at -O0 the empty scheduling view names the selector, and a flag that fills it") {
  const auto [triple, selector, pass] = GENERATE(table<const char *, const char *, const char *>(
      {{"-mtriple=x86_64", "FastISel", "x86-isel"},
       {"-mtriple=aarch64", "GlobalISel", "instruction-select"}}));
  const QString path = writeFile(
      "plain.ll", "define i64 @f(i64 %a, i64 %b) {\n  %c = mul i64 %a, %b\n  ret i64 %c\n}\n");
  WindowDriver driver;
  driver.open(path, {triple, "-O0"});
  driver.window().session().goTo(
      replay::findStep(driver.cursor().timeline(), std::string("after:") + pass));
  driver.press("4");
  CHECK(!driver.cursor().changes().instructions.empty());
  CHECK(!driver.painted(views::View::Listing)
             .filter(QRegularExpression("IMUL64rr|MADDXrrr"))
             .isEmpty());
  driver.press("3");
  const QString said = driver.window().workspace().firstPane().canvas().message();
  CHECK(said.contains(selector));
  const QStringList advised = said.section("Record with ", 1).section(" to fill", 0, 0).split(' ');
  CHECK(!cglensJson(QStringList{"steps", path, "--kind", "sched.pick", "--", triple, "-O0"} +
                    advised)["steps"]
             .toArray()
             .isEmpty());
}

TEST_CASE("the window offers the other RUN: lines") {
  WindowDriver driver;
  driver.open(
      writeFile("two.ll", "; RUN: llc -mtriple=riscv32 < %s\n; RUN: llc -mtriple=sparc < %s\n" +
                              readFile(input("branching.ll"))));
  CHECK(driver.window().banner().text().contains("first of 2 RUN: lines"));
  driver.click(driver.window().banner().findChild<QPushButton *>());
  auto *dialog = driver.window().findChild<app::FlagsDialog *>();
  REQUIRE(dialog != nullptr);
  dialog->findChild<QComboBox *>("run")->setCurrentIndex(2);
  dialog->accept();
  driver.settle();
  CHECK(driver.window().session().trace()->run().triple == "sparc");
}

TEST_CASE("the window says that a module has no functions") {
  WindowDriver driver;
  driver.open(writeFile("data.ll", "@answer = global i32 42\n"));
  CHECK(driver.window().banner().text().contains("no functions"));
}

} // namespace cglens::test
