// Every format, read back by a program that is not ours.
#include "tests/support/window_driver.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace cglens::test {
namespace {

constexpr auto Hostile = R"(<script>x{|}")";

QString exported(const QString &path, const QString &suffix, const QStringList &steps) {
  const QString output = scratch("exported." + suffix);
  REQUIRE(cglens(QStringList{"export", path, "--view", "cfg", "-o", output} + steps).status == 0);
  return output;
}

} // namespace

TEST_CASE("a block's name stays text in every format") {
  const QString path =
      writeFile("hostile.ll", "define void @f() {\n  br label "
                              "%\"<script>x{|}\\22\"\n\"<script>x{|}\\22\":\n  ret void\n}\n");
  const QStringList at{"--at", "0"};
  CHECK(textOfXml(readFile(exported(path, "svg", at))).contains(Hostile));
  CHECK(QString(run("pdftotext", {exported(path, "pdf", at), "-"}).out).contains(Hostile));
  CHECK(textOfXml(run("dot", {"-Tsvg", exported(path, "dot", at)}).out).contains(Hostile));
  const QByteArray html = readFile(exported(path, "html", at));
  CHECK(html.count("<script") == 1);
  CHECK(textOfXml(html.mid(html.indexOf("<svg"), html.indexOf("</section>") - html.indexOf("<svg")))
            .contains(Hostile));
}

TEST_CASE("a range of steps is a page each") {
  const QString path = example("inserter-select-diamond-sparc.ll");
  const QStringList range{"--at", "before:finalize-isel", "--to", "after:finalize-isel"};
  const qsizetype steps =
      column(cglensJson({"steps", path})["steps"], "pass").count("finalize-isel") + 1;
  const QString text = run("pdftotext", {exported(path, "pdf", range), "-"}).out;
  CHECK(text.count('\f') == steps);
  CHECK(text.section('\f', -3, -3).contains("Select diamond"));
  CHECK(readFile(exported(path, "html", range)).count("<section") == steps);
  CHECK(cglens(QStringList{"export", path, "--view", "cfg", "-o", scratch("range.svg")} + range)
            .err.contains("only .pdf, .html and .md"));
  CHECK(cglens({"export", path, "--at", "0", "--view", "listing", "-o", scratch("listing.dot")})
            .err.contains("only a graph"));
}

TEST_CASE("a selection is exported alone, and before beside after") {
  const QString path = example("inserter-select-diamond-sparc.ll");
  const auto textWith = [&](const QStringList &options) {
    return textOfXml(
        readFile(exported(path, "svg", QStringList{"--at", "finalize-isel/rewrite"} + options)));
  };
  const QString edge = textWith({"--select", "bb.4 -> bb.1", "--only-selection"});
  CHECK((edge.contains("SUBCCri") && edge.contains("CALL") && !edge.contains("SUBCCrr") &&
         !edge.contains("RETL")));
  const QString rows = textWith({"--view", "listing", "--select", "bb.1", "--only-selection"});
  CHECK((rows.contains("CALL") && !rows.contains("SUBCCri") && !rows.contains("RETL")));
  const QString both = textWith({"--before-after"});
  CHECK(both.count("CALL\n") == 2);
  CHECK(!both.section("Before", 0, 0).contains("PHI"));
  CHECK(both.section("Before", 1).contains("PHI"));
  CHECK(textOfXml(run("dot",
                      {"-Tsvg", exported(path, "dot", {"--at", "edge.transfer", "--before-after"})})
                      .out)
            .contains("Before"));
  CHECK(cglens({"export", path, "--at", "0", "--view", "cfg", "--select", "entyr", "-o",
                scratch("x.svg")})
            .err.contains("entry"));
}

TEST_CASE("no two kinds of edge in a legend differ by colour alone") {
  const replay::Cursor cursor(timelineOf(example("misched-hoist-load-riscv.ll")), SIZE_MAX);
  for (const views::View graph : {views::View::Cfg, views::View::Dag, views::View::Schedule}) {
    std::vector<QPen> pens{penOf(views::LinkStyle::Flow, views::Theme::light())};
    for (const views::LegendEntry &entry :
         infoOf(graph).make(cursor, {.showDominators = true}).legend)
      if (const auto *style = std::get_if<views::LinkStyle>(&entry.sample);
          style != nullptr && *style != views::LinkStyle::Data) {
        const QPen pen = penOf(*style, views::Theme::light());
        INFO(entry.meaning.toStdString());
        CHECK(std::ranges::none_of(pens, [&](const QPen &other) {
          return other.dashPattern() == pen.dashPattern() &&
                 std::abs(other.widthF() - pen.widthF()) < 1;
        }));
        pens.push_back(pen);
      }
  }
}

TEST_CASE("the window copies a picture, and exports the steps of a rewrite") {
  WindowDriver driver;
  driver.window().open({example("inserter-select-diamond-sparc.ll")}, "edge.transfer");
  driver.settle();
  driver.press("Ctrl+C");
  CHECK(textOfXml(QGuiApplication::clipboard()->mimeData()->data("image/svg+xml"))
            .contains("Transfer successors"));
  driver.press("Ctrl+Alt+E");
  driver.answer(scratch("rewrite.html"));
  const QByteArray html = readFile(scratch("rewrite.html"));
  CHECK(html.indexOf("Create bb.3") < html.indexOf("Select diamond"));
  CHECK(html.count("<section") > 7);
}

} // namespace cglens::test
