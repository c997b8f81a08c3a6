// Typing in the window.
#include "tests/support/window_driver.h"

#include "app/window/editing/edit_panel.h"

#include <QPushButton>
#include <QScrollBar>

namespace cglens::test {
namespace {

using views::View;

const QStringList X86{"--target=x86_64-linux-gnu", "-O2"};

app::EditPanel &panelOf(WindowDriver &driver, const char *name = "source editor") {
  return *driver.window().findChild<app::EditPanel *>(name);
}

void settle(WindowDriver &driver) {
  driver.waitUntil(
      [&] { return panelOf(driver).isSettled() && panelOf(driver, "start editor").isSettled(); });
  driver.settle();
  QTest::qWait(0);
  driver.settle();
}

void replace(WindowDriver &driver, const QString &former, const QString &text) {
  app::CodeEdit &code = panelOf(driver).code();
  code.moveCursor(QTextCursor::Start);
  REQUIRE(code.find(former));
  QTest::keyClicks(&code, text);
  settle(driver);
}

QStringList marked(WindowDriver &driver) {
  QStringList lines;
  for (const views::Row &row : driver.rows(View::Assembly))
    if (row.line.mark != views::Mark::None)
      lines << row.line.text.simplified();
  return lines;
}

} // namespace

TEST_CASE("pasted text is recorded as what it is, and C at -O2") {
  const auto [text, language] = GENERATE(table<QString, trace::Language>(
      {{"int f(int a, int b) { return a & b; }", trace::Language::C},
       {"template <class T> T g(T a) { return a; }\nint f(int a) { return g(a); }",
        trace::Language::Cxx},
       {"define i32 @f(i32 %a) {\n  ret i32 %a\n}", trace::Language::Ir},
       {"# RUN: llc -mtriple=x86_64 -start-after=finalize-isel %s\n---\nname: f\nbody: |\n  "
        "bb.0:\n    RET 0\n...\n",
        trace::Language::Mir}}));
  WindowDriver driver;
  REQUIRE(panelOf(driver, "start editor").code().hasFocus());
  panelOf(driver, "start editor").code().insertPlainText(text);
  settle(driver);
  const trace::Run &run = driver.cursor().timeline().trace().run();
  CHECK(run.language == language);
  CHECK((std::ranges::count(run.flags, "-O2") == 1) == run.usesClang());
  CHECK(panelOf(driver).code().hasFocus());
  CHECK(panelOf(driver).code().text() == text);
  CHECK(driver.painted(View::Assembly).contains("retq"));
}

TEST_CASE("an error shows at its line, and the last good run stays") {
  const auto [name, text, good, bad] = GENERATE(table<QString, QByteArray, QString, QString>(
      {{"a.c", "int f(int a) {\n\n  return a + 1;\n}\n", "a + 1", "a + b"},
       {"a.ll", "define i32 @f(i32 %a) {\n\n  ret i32 %a\n}\n", "ret i32", "ret i33x"},
       {"a.mir", "---\nname: f\nbody: |\n  bb.0:\n    RET 0\n...\n", "RET", "NOSUCH"}}));
  WindowDriver driver;
  driver.openAtEnd(writeFile(name, text));
  driver.press("F2");
  replace(driver, good, bad);
  const std::vector<app::Diagnostic> &errors = panelOf(driver).code().diagnostics();
  REQUIRE(errors.size() == 1);
  CHECK(errors[0].line == (name == "a.mir" ? 5 : 3));
  CHECK(driver.window().banner().text().isEmpty());
  CHECK(driver.painted(View::Assembly).contains("retq"));
  replace(driver, bad, good);
  CHECK(errors.empty());
  CHECK(!panelOf(driver).draft().isModified());
}

TEST_CASE(
    "an edit keeps the place, marks what changed, and leaves the file alone until it is saved") {
  writeFile("near by.h", "void g(int);");
  QByteArray text =
      "\xEF\xBB\xBF#include \"near by.h\"\r\n// é\r\nvoid first(void) {}\r\nvoid f(void) {\r\n";
  for (int call = 100; call < 200; ++call)
    text += "  g(" + QByteArray::number(call) + ");\r\n";
  text += "}\r\n";
  const QString path = writeFile("a; b é.c", text);
  WindowDriver driver;
  driver.openAtEnd(path, X86);
  driver.window().document().openFunction(trace::FunctionId(1));
  driver.settle();
  driver.doubleClick(View::Source, views::SourceLine{55});
  CHECK(panelOf(driver).code().line() == 55);
  const views::Canvas &canvas = driver.window().workspace().secondPane().canvas();
  const QRectF place = canvas.visibleRect();
  REQUIRE(place.top() > 500);

  replace(driver, "150", "777");
  CHECK(driver.cursor().timeline().info().name == "f");
  CHECK(marked(driver) == QStringList{"movl $777, %edi # imm = 0x309"});
  CHECK(canvas.visibleRect() == place);
  CHECK(readFile(path) == text);

  QTest::keySequence(driver.window().windowHandle(), QKeySequence::Save);
  CHECK(readFile(path) == text.replace("150", "777"));
  CHECK(!app::unsavedTextOf(path));
}

TEST_CASE("the tour's example loses its reloads to an edit, and what has gone is folded") {
  WindowDriver driver;
  driver.click(driver.window().findChild<QWidget *>("reload-in-hot-loop-x86.c"));
  const auto reloads = [&] {
    return std::ranges::count_if(driver.rows(View::Assembly), [](const views::Row &row) {
      return row.tag.endsWith("reload") && row.loopDepth > 0;
    });
  };
  CHECK(reloads() == 8);
  driver.press("F2");
  replace(driver, "N = 16", "N = 4");
  CHECK(reloads() == 0);
  CHECK(!driver.painted(View::Assembly).filter("more lines have gone").isEmpty());
  driver.trigger("Discard the unsaved text");
  settle(driver);
  CHECK(reloads() == 8);
}

TEST_CASE("unsaved text is kept as it is typed, and comes back with its file") {
  const QString path = writeFile("kept.c", "int f(void) { return 1; }\n");
  const bool compiles = GENERATE(true, false);
  WindowDriver first;
  first.openAtEnd(path, X86);
  first.press("F2");
  replace(first, "1", compiles ? "42" : "42 +");

  // The first window is still open, and has had no chance to tidy up.
  WindowDriver second;
  second.openAtEnd(path, X86);
  settle(second);
  CHECK(panelOf(second, compiles ? "source editor" : "start editor")
            .code()
            .text()
            .contains("return 42"));
  CHECK(second.window().banner().text().contains("The file is as it was"));
  second.click(second.window().banner().findChildren<QPushButton *>().at(0));
  settle(second);
  CHECK(second.painted(View::Assembly).contains("$1"));
  CHECK(!app::unsavedTextOf(path));
}

TEST_CASE("saving does not write over a file that has changed, and text that is not UTF-8 is not "
          "edited") {
  const QString path = writeFile("both.c", "int f(void) { return 1; }\n");
  WindowDriver driver;
  driver.openAtEnd(path, X86);
  driver.press("F2");
  replace(driver, "1", "2");
  writeFile("both.c", "int f(void) { return 3; }\n");
  driver.trigger("Save the text");
  CHECK(driver.window().banner().text().contains("was not saved"));
  CHECK(readFile(path).contains("3"));

  driver.openAtEnd(writeFile("latin.c", "// caf\xE9\nint f(void) { return 1; }\n"), X86);
  driver.press("F2");
  CHECK(driver.window().banner().text().contains("not text in UTF-8"));
}

TEST_CASE("an editor with nothing unsaved takes the file as it is recorded again") {
  const QString path = writeFile("twice.c", "int f(void) { return 1; }\n");
  WindowDriver driver;
  driver.openAtEnd(path, X86);
  driver.press("F2");
  driver.openAtEnd(writeFile("twice.c", "int f(void) { return 3; }\n"), X86);
  settle(driver);
  CHECK(panelOf(driver).code().text().contains("return 3"));
}

TEST_CASE("a file at -O0 offers -O2 in one click") {
  WindowDriver driver;
  driver.openAtEnd(writeFile("slow.c", "int f(int a) { return a; }"),
                   {"--target=x86_64-linux-gnu"});
  const QAction *offer = driver.window().commands().find("Record at -O2");
  REQUIRE(offer->isVisible());
  CHECK(driver.painted(View::Assembly).contains("pushq"));
  driver.trigger("Record at -O2");
  CHECK(!driver.painted(View::Assembly).contains("pushq"));
  CHECK(!offer->isVisible());
}

} // namespace cglens::test
