// Figures for papers and reviews, and how notes, arrows and labels keep out of each other's way.
#include "app/helpers/snapshots.h"
#include "engine/replay/navigation.h"
#include "tests/support/window_driver.h"
#include "views/canvas/arrow.h"
#include "views/canvas/graph_picture.h"
#include "views/thing_names.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSvgRenderer>
#include <QTest>

namespace cglens::test {

namespace {

constexpr auto Joined = "critical-edge-phi-elimination-x86.ll";

QByteArray figureOf(const QString &path, const QString &suffix, const QStringList &options) {
  const Result made = cglens(QStringList{"export", path, "-o", "-", "--format", suffix} + options);
  INFO(made.err.toStdString());
  REQUIRE(made.status == 0);
  return made.out;
}

views::Snapshot snapshotAt(const std::shared_ptr<const replay::Timeline> &timeline, const char *at,
                           views::View view) {
  const replay::StepIndex step = replay::findStep(*timeline, at);
  return app::snapshotsOf(timeline, step, step, {.view = view, .around = 40}).at(0);
}

/// The share of the ink of one that the other lacks.
double unlikeness(const QImage &one, const QImage &other) {
  double differing = 0;
  double ink = 0;
  for (int y = 0; y < one.height(); ++y)
    for (int x = 0; x < one.width(); ++x) {
      differing += std::abs(qGray(one.pixel(x, y)) - qGray(other.pixel(x, y)));
      ink += 255 - qGray(one.pixel(x, y));
    }
  return differing / ink;
}

} // namespace

TEST_CASE("a bare figure has no caption, no panel, and only the legend that it needs") {
  const QStringList at{"--at", "before:livevars", "--view", "cfg"};
  const QStringList whole = textOfXml(figureOf(example(Joined), "svg", at)).split('\n');
  const QStringList bare =
      textOfXml(figureOf(example(Joined), "svg", at + QStringList{"--bare"})).split('\n');
  CHECK((whole.contains("erased") && whole.contains("back") && !whole.filter("LLVM 22").isEmpty()));
  CHECK(bare.last(2) == QStringList{"critical", "fall-through"});
  CHECK((!bare.contains("erased") && !bare.contains("back") && bare.filter("LLVM 22").isEmpty()));
  const QImage image =
      QImage::fromData(figureOf(example(Joined), "png", at + QStringList{"--bare"}));
  CHECK(image.pixelColor(12, image.height() / 2) == Qt::white);

  // What is not LLVM's own is still said to be so.
  CHECK(textOfXml(figureOf(example(Joined), "svg", {"--at", "0", "--view", "liveness", "--bare"}))
            .contains("Computed by cglens."));
}

TEST_CASE("all pages of a PDF have one size") {
  const QString path = writeFile(
      "steps.pdf",
      figureOf(example("inserter-select-diamond-sparc.ll"), "pdf",
               {"--view", "cfg", "--at", "before:finalize-isel", "--to", "after:finalize-isel"}));
  QStringList sizes;
  for (const QString &line : QString(run("pdfinfo", {"-l", "99", path}).out)
                                 .split('\n')
                                 .filter(QRegularExpression(R"(^Page +\d+ size)")))
    sizes << line.section(':', 1);
  CHECK(sizes.size() > 5);
  CHECK(sizes.count(sizes.value(0)) == sizes.size());
}

TEST_CASE("an SVG names no font, and without its text still looks as the picture does") {
  const auto timeline = timelineOf(example("reload-in-hot-loop-x86.c"));
  for (const auto &[at, view] : {std::pair{"reg.evict", views::View::Registers},
                                 {"sched.pick,1", views::View::Schedule},
                                 {"end", views::View::Assembly}}) {
    const views::Snapshot snapshot = snapshotAt(timeline, at, view);
    const QString svg = views::svgOf(snapshot);
    CHECK(!svg.contains("font-family"));
    const QImage painted = views::imageOf(snapshot);
    QImage read(painted.size(), QImage::Format_RGB32);
    QPainter painter(&read);
    QSvgRenderer(QString(svg).remove(QRegularExpression("<text.*</text>")).toUtf8())
        .render(&painter);
    painter.end();
    INFO(at);
    CHECK(unlikeness(painted, read) < 0.15);
  }
}

TEST_CASE("a step is Markdown, with a diff that turns llc's code before it into that after it") {
  const QString path = example(Joined);
  const QString text = figureOf(path, "md", {"--at", "after:phi-node-elimination"});
  CHECK(text.startsWith("### phi\\_edge: "));
  const auto printed = [&](const QString &flag) {
    QStringList lines = run("llc-22", runFlags(path) << path << "-o" << scratch("out.s")
                                                     << flag + "=phi-node-elimination")
                            .err.split('\n');
    for (QString &line : lines)
      line = line.trimmed();
    return lines;
  };
  const QStringList before = printed("-print-before");
  const QStringList after = printed("-print-after");
  const QStringList diff = text.section("```diff\n", 1).section("```", 0, 0).split('\n');
  for (const QString &line : diff.filter(QRegularExpression("^[-+ ]  (?!successors)"))) {
    INFO(line.toStdString());
    CHECK(before.contains(line.mid(3)) == (line[0] != '+'));
    CHECK(after.contains(line.mid(3)) == (line[0] != '-'));
  }
  CHECK(diff.filter(QRegularExpression(R"(^\+.* = COPY)")).size() == 3);
  CHECK(diff.filter(QRegularExpression("^-.* = PHI")).size() == 1);
  CHECK(QString(figureOf(path, "md", {"--at", "dag.rewrite"}))
            .contains(QRegularExpression(R"(\n\+t\d+: )")));

  const QString sly = figureOf(
      writeFile("sly.ll",
                "define void @\"[a](http://a.invalid) <b>```\"() {\n\"```\":\n  ret void\n}\n"),
      "md", {"--at", "sched.region"});
  CHECK(sly.startsWith(R"(### \[a\](http\://a.invalid) \<b\>\`\`\`: )"));
  CHECK(sly.contains("\n````diff\n"));
}

TEST_CASE("no label of an edge covers an arrowhead, a diamond or a box, in real code") {
  const QString trace = scratch("labels.cgtrace");
  REQUIRE(cglens({"record", realCode("stb_image"), "-o", trace, "--function",
                  "stbi__zbuild_huffman", "--function", "stbi__convert_format"})
              .status == 0);
  int labels = 0;
  for (const auto &timeline : timelines(openTrace(trace)))
    for (const auto &[at, view] : {std::pair{"after:finalize-isel", views::View::Cfg},
                                   {"after:block-placement", views::View::Cfg},
                                   {"machine-scheduler/sched.build,2", views::View::Schedule}}) {
      const views::Snapshot snapshot = snapshotAt(timeline, at, view);
      const auto &picture = dynamic_cast<const views::GraphPicture &>(*snapshot.picture);
      for (const views::Route &route : picture.routes()) {
        const auto meets = [&](const QRectF &rect) { return rect.intersects(route.label); };
        INFO(at);
        CHECK((std::ranges::none_of(picture.marks(), meets) &&
               std::ranges::none_of(picture.boxes(), meets)));
        labels += route.label.isNull() ? 0 : 1;
      }
    }
  CHECK(labels > 100);
}

TEST_CASE("an arrow leaves by the near side, and keeps off boxes and text") {
  const auto timeline = timelineOf(example(Joined));
  const replay::Cursor cursor(timeline, replay::findStep(*timeline, "after:phi-node-elimination"));
  for (const views::View view : {views::View::Cfg, views::View::Listing}) {
    const views::Snapshot snapshot = snapshotAt(timeline, "after:phi-node-elimination", view);
    const views::Picture &picture = *snapshot.picture;
    const auto rectOf = [&](const char *name) {
      return picture.rectOf(views::findThing(name, cursor)).value();
    };
    const std::array names{"bb.0:TEST8ri", "bb.3:COPY", "bb.1:COPY", "bb.2:RET", "bb.1"};
    for (const char *from : names)
      for (const char *to : names) {
        INFO(from << " to " << to);
        const QPainterPath arrow =
            from != to ? arrowBetween(rectOf(from), rectOf(to), picture) : QPainterPath();
        for (int part = 1; part < 50 && !arrow.isEmpty(); ++part)
          CHECK(!picture.covers({arrow.pointAtPercent(part / 50.0), QSizeF(0.1, 0.1)}));
      }
    if (view == views::View::Cfg) { // The two lie side by side.
      const QPointF start =
          arrowBetween(rectOf("bb.1:COPY"), rectOf("bb.3:COPY"), picture).pointAtPercent(0);
      CHECK((start.x() < rectOf("bb.1").left()) == (rectOf("bb.3").left() < rectOf("bb.1").left()));
    }
  }
}

TEST_CASE("a note has several lines, is dragged, and stays where it was put") {
  WindowDriver driver;
  driver.open(writeFile("dragged.ll", readFile(example(Joined))));
  driver.click(views::View::Cfg, views::findThing("then", driver.cursor()));
  driver.press("A");
  auto *edit = QApplication::activeModalWidget()->findChild<QPlainTextEdit *>();
  QTest::keyClicks(edit, "first");
  QTest::keyClick(edit, Qt::Key_Return, Qt::ShiftModifier);
  QTest::keyClicks(edit, "second");
  QTest::keyClick(edit, Qt::Key_Return);
  driver.settle();

  views::Canvas &canvas = driver.window().workspace().firstPane().canvas();
  const QRectF placed = canvas.notes().bounds();
  const QPoint grip = canvas.toViewport(placed.center()).toPoint();
  const double scale = canvas.scale();
  QTest::mousePress(canvas.viewport(), Qt::LeftButton, {}, grip);
  QTest::mouseMove(canvas.viewport(), grip + QPoint(0, 60));
  QTest::mouseRelease(canvas.viewport(), Qt::LeftButton, {}, grip + QPoint(0, 60));
  driver.settle();
  const QRectF dragged = canvas.notes().bounds();
  CHECK(dragged.top() - placed.top() == Approx(60 / scale).margin(1));
  driver.press("Ctrl+Z");
  CHECK(canvas.notes().bounds() == placed);
  driver.press("Ctrl+Shift+Z");
  driver.press("Ctrl+S");
  driver.answer(scratch("dragged.cgtrace"));

  WindowDriver reopened;
  reopened.open(scratch("dragged.cgtrace"));
  CHECK(reopened.window().workspace().firstPane().canvas().notes().bounds() == dragged);
  CHECK(textOfXml(figureOf(scratch("dragged.cgtrace"), "svg", {"--at", "0", "--view", "cfg"}))
            .contains("\nfirst\nsecond"));
}

TEST_CASE("an exported question does not point at its answer") {
  WindowDriver driver;
  driver.open(writeFile("asked.ll", readFile(example(Joined))));
  const auto copied = [&] {
    driver.press("Ctrl+C");
    return QGuiApplication::clipboard()->mimeData()->data("image/svg+xml");
  };
  const auto askingFor = [&](const char *thing) {
    driver.click(views::View::Cfg, views::findThing(thing, driver.cursor()));
    REQUIRE(views::nameOf(driver.window().session().selection().value(), driver.cursor()) == thing);
    driver.press("A");
    driver.answer("Which edge is critical?");
    driver.press("K");
    QByteArray picture = copied();
    driver.press("Del");
    return picture;
  };
  CHECK(textOfXml(copied()).contains("\ncritical"));
  const QByteArray picture = askingFor("entry -> join");
  CHECK((picture == askingFor("then -> join")));
  CHECK(textOfXml(picture).contains("Question: Which edge is critical?"));
  CHECK(!textOfXml(picture).contains("\ncritical"));
}

TEST_CASE("the window exports bare figures and Markdown, and remembers the folder") {
  WindowDriver driver;
  driver.open(example(Joined));
  driver.stepTo("edge.split");
  driver.press("Ctrl+Alt+M");
  CHECK(QGuiApplication::clipboard()->text().contains("```diff\n"));
  REQUIRE(QDir().mkpath(scratch("my figures")));
  driver.trigger("Bare figures, for a paper");
  driver.press("Ctrl+E");
  driver.answer(scratch("my figures/split.svg"));
  CHECK(!textOfXml(readFile(scratch("my figures/split.svg"))).contains("LLVM 22"));
  driver.trigger("Bare figures, for a paper");

  WindowDriver next;
  next.open(example(Joined));
  next.press("Ctrl+E");
  CHECK(qobject_cast<QFileDialog *>(QApplication::activeModalWidget())->directory() ==
        QDir(scratch("my figures")));
  next.answer("whole.svg");
  CHECK(textOfXml(readFile(scratch("my figures/whole.svg"))).contains("LLVM 22"));
}

} // namespace cglens::test
