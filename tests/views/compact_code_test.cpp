// Compact instructions, and lines that do not fit.
#include "tests/support/window_driver.h"

#include "views/canvas/terse_text.h"
#include "views/terms.h"

#include "views/canvas/card.h"
#include <QBuffer>
#include <QSvgGenerator>

namespace cglens::test {
namespace {

QString terse(QString text, const QString &opcode, QString former = {}) {
  views::makeTerse(text, former, opcode, true);
  return text;
}

QStringList listingAt(const QString &path, const QStringList &flags, const char *step,
                      bool fullPrint = false) {
  const auto timeline = timelineOf(path, flags);
  const replay::Cursor cursor(timeline, replay::findStep(*timeline, step));
  const auto picture = std::get<std::shared_ptr<const views::Picture>>(
      sceneOf(views::View::Listing, cursor, {.fullPrint = fullPrint}).content);
  QStringList lines;
  for (const views::Row &row : dynamic_cast<const views::Sheet &>(*picture).rows().all())
    lines << row.line.text;
  return lines;
}

} // namespace

TEST_CASE(
    "an instruction loses its flags, classes, implicit and memory operands, unless they changed") {
  const QString add = "%2:gr32 = nsw ADD32rm killed %0:gr32(tied-def 0), %1.sub_32bit:gr64, "
                      "implicit-def dead $eflags :: (load (s32) from %ir.p)";
  CHECK(terse(add, "ADD32rm") == "%2 = nsw ADD32rm %0, %1.sub_32bit");
  CHECK(terse("$eax = MOV32r0 implicit-def $eflags", "MOV32r0") == "$eax = MOV32r0");
  CHECK(terse("%1:_(<4 x s32>) = G_ADD %0:_, %0:_", "G_ADD") == "%1(<4 x s32>) = G_ADD %0, %0");
  CHECK(terse("CALL @f, <regmask $a, $b>, implicit $sp", "CALL") == "CALL @f");
  CHECK(terse("INLINEASM &\"a, killed :: b\" [sideeffect], implicit $x", "INLINEASM") ==
        "INLINEASM &\"a, killed :: b\" [sideeffect]");

  const auto after = [&](const char *now, const char *was) {
    return terse(add, "ADD32rm", QString(add).replace(now, was));
  };
  CHECK(after("%2:gr32", "%2:gr32_abcd").startsWith("%2:gr32 = "));
  CHECK(after("dead $eflags", "$eflags").endsWith("implicit-def dead $eflags"));
  CHECK(after("%ir.p", "%ir.q").endsWith("from %ir.p)"));
  CHECK(after("killed ", "").contains("killed %0"));
  CHECK(after("ADD32rm", "SUB32rm") == terse(add, "ADD32rm"));
}

TEST_CASE(
    "registers have the assembler's names and their variables', and the full print is LLVM's") {
  const QString path = writeFile(
      "names.c",
      "long g(long);\nlong f(long count) { long twice = g(count); return twice - count; }");
  const QStringList flags{"--target=riscv64-linux-gnu", "-O2", "-g"};
  const QStringList compact = listingAt(path, flags, "end");
  INFO(compact.join('\n').toStdString());
  CHECK(compact.contains("a0 = nsw SUB a0‹twice›, s0‹count›"));
  CHECK(compact.filter("sp = frame-setup ADDI sp, -16").size() == 1);
  CHECK(listingAt(path, flags, "after:finalize-isel")
            .filter(QRegularExpression(R"(SUB %\d+‹twice›, %\d+‹count›)"))
            .size() == 1);
  CHECK(listingAt(path, flags, "end", true).filter("$x2 = frame-setup ADDI $x2, -16").size() == 1);
}

TEST_CASE("the changed part of a line is painted, however narrow its row") {
  std::mt19937 random(15);
  for (int round = 0; round < 200; ++round) {
    const QString head = QString("word ").repeated(static_cast<qsizetype>(random() % 30));
    const QString tail = QString(" rest").repeated(static_cast<qsizetype>(random() % 30));
    const QString change = QString("new").repeated(static_cast<qsizetype>(1 + random() % 20));
    const views::Line line{.text = head + change + tail,
                           .tone = views::Tone::Plain,
                           .mark = views::Mark::Edited,
                           .former = head + "old" + tail};
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    QPainter painter(&generator);
    paintLine({painter, views::Theme::light(), {}}, line,
              {0, 0, widthForChange(line) + static_cast<double>(random() % 200), 18});
    painter.end();
    REQUIRE(textOfXml(buffer.data()).contains(change));
  }
}

TEST_CASE("a term under the pointer is explained, and a value of the same name is not") {
  const views::Line line{.text = "t5: ch,glue = X %glue, %0(tied-def 0), implicit-def $a"};
  const auto tipAt = [&](const char *word) {
    return tooltipAt(line, {0, 0, 900, 18},
                     views::SignWidth + (static_cast<double>(line.text.indexOf(word)) + 1.5) *
                                            views::font::advance());
  };
  for (const char *term : {"ch", "glue", "tied-def", "implicit-def"})
    CHECK(tipAt(term).startsWith(QString(term) + ": "));
  CHECK(tipAt("%glue") == line.text);
  const views::Card node{.title = "load", .aside = "t5: i32,ch"};
  QString header;
  for (int x = 0; x < 200; ++x)
    header += termInHeader(node, {0, 0, 200, 50}, x);
  CHECK(header.contains("ch: A chain"));
  CHECK(views::explainTermAt("SU(3)", 1).contains("scheduling unit"));
  CHECK(views::explainTermAt("Inside riscv-isel", 9).contains("machine instructions"));
}

} // namespace cglens::test
