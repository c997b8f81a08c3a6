// Every format, read back by a program that is not ours.
#include "tests/support/window_driver.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>
#include <QXmlStreamReader>

namespace cglens::test {
namespace {

constexpr auto Hostile = R"(<script>x{|}")";

QString textOfXml(const QByteArray &xml) {
  QStringList runs;
  QXmlStreamReader reader(xml);
  while (!reader.atEnd())
    if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
      runs << reader.readElementText();
  REQUIRE(!reader.hasError());
  return runs.join('\n');
}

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
            .err.contains("only .pdf and .html"));
  CHECK(cglens({"export", path, "--at", "0", "--view", "listing", "-o", scratch("listing.dot")})
            .err.contains("only a graph"));
}

TEST_CASE("the window copies a picture, and exports the steps of a rewrite") {
  WindowDriver driver;
  driver.window().open({example("inserter-select-diamond-sparc.ll")}, "edge.transfer");
  driver.settle();
  driver.press("Ctrl+C");
  CHECK(textOfXml(QGuiApplication::clipboard()->mimeData()->data("image/svg+xml"))
            .contains("Transfer successors"));
  driver.press("Ctrl+Alt+E");
  auto *dialog = driver.window().findChild<QFileDialog *>();
  dialog->findChild<QLineEdit *>()->setText(scratch("rewrite.html"));
  static_cast<QDialog *>(dialog)->accept();
  const QByteArray html = readFile(scratch("rewrite.html"));
  CHECK(html.indexOf("Create bb.3") < html.indexOf("Select diamond"));
  CHECK(html.count("<section") > 7);
}

} // namespace cglens::test
