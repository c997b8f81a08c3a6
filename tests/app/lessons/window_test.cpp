// Lessons, played and made in the real window.
#include "app/helpers/lesson_input.h"
#include "app/window/experiments/allocation_window.h"
#include "app/window/lessons/lesson_window.h"
#include "engine/replay/navigation.h"
#include "tests/app/lessons/answer_key.h"
#include "tests/support/tools.h"
#include "tests/support/window_driver.h"
#include "views/canvas/graph_picture.h"
#include "views/thing_names.h"

#include <QDir>
#include <QLineEdit>
#include <QPointer>

namespace cglens::test {

namespace {

using Tone = app::LessonWords::Tone;

app::LessonWindow &openLesson(WindowDriver &driver, const QString &path) {
  driver.window().open({path});
  auto *window = driver.window().findChild<app::LessonWindow *>();
  INFO(path.toStdString() << ' ' << driver.window().banner().text().toStdString());
  REQUIRE(window != nullptr);
  CHECK(window->isFullScreen());
  return *window;
}

void settleLesson(WindowDriver &driver, app::LessonWindow &window) {
  driver.waitUntil([&] {
    return (window.stop() && window.pane().isCurrent() && window.secondPane().isCurrent() &&
            !window.pane().canvas().isMoving()) ||
           !window.banner().text().isEmpty();
  });
  REQUIRE(window.banner().text() == "");
  REQUIRE(window.pane().canvas().picture() != nullptr);
}

void answerInWindow(WindowDriver &driver, app::LessonWindow &window, const KeyedQuestion &key) {
  const replay::Cursor &cursor = *window.session().cursor();
  if (const auto *graph =
          dynamic_cast<const views::GraphPicture *>(window.pane().canvas().picture()))
    CHECK(std::ranges::none_of(graph->graph().links, &views::Link::critical));
  clickOn(window.pane().canvas(), views::findThing(key.wrong, cursor));
  CHECK_THAT(window.words().verdict().toStdString(),
             Catch::StartsWith("Not ") && Catch::Contains(key.reason.toStdString()));
  CHECK(window.words().tone() == Tone::Wrong);
  settleLesson(driver, window);
  clickOn(window.pane().canvas(), views::findThing(key.right, cursor));
  CHECK(window.words().verdict().left(4) == "Yes:");
  CHECK(window.words().tone() == Tone::Right);
  settleLesson(driver, window);
}

void play(WindowDriver &driver, const QString &path, const std::vector<KeyedQuestion> &key) {
  INFO(path.toStdString());
  const QPointer window = &openLesson(driver, path);
  std::size_t answered = 0;
  const std::vector<views::Stop> stops = window->lesson().stops;
  for (std::size_t index = 0; index < stops.size(); ++index) {
    INFO(stops[index].title.toStdString());
    settleLesson(driver, *window);
    REQUIRE(window->stop() == index);
    const views::Picture &picture = *window->pane().canvas().picture();
    if (!stops[index].select.isEmpty())
      CHECK(std::ranges::any_of(window->session().highlight(), [&](const views::Thing &thing) {
        return picture.rectOf(thing).has_value();
      }));
    for (const QString &name : stops[index].highlights)
      CHECK(picture.rectOf(views::findThing(name, *window->session().cursor())));
    CHECK(std::ssize(window->pane().canvas().notes().arrows()) == stops[index].arrows.size());
    if (!stops[index].question.isEmpty())
      answerInWindow(driver, *window, key.at(answered++));
    pressIn(*window, "Right");
  }
  driver.waitUntil([&] { return window.isNull(); });
  CHECK(answered == key.size());
}

QString refusalOf(const QString &text) try {
  views::parseLesson(text);
  return {};
} catch (const views::BadLesson &error) {
  return error.what();
}

} // namespace

TEST_CASE("every lesson plays to its end") {
  WindowDriver driver;
  CHECK(app::builtInLessons().size() == 12);
  for (const QString &lesson : app::builtInLessons())
    play(driver, lesson, keyOfLesson(lesson));
}

// The viewer plays these. scripts/record-lessons makes them.
TEST_CASE("the recording beside each lesson has the steps of a new one") {
  for (const QFileInfo &lesson :
       QDir(CGLENS_SOURCE "/resources/lessons").entryInfoList({"*.cglesson"})) {
    INFO(lesson.fileName().toStdString());
    const QString trace = lesson.filePath().replace(".cglesson", ".cgtrace");
    CHECK(column(cglensJson({"steps", trace})["steps"], "title") ==
          column(cglensJson({"steps", lesson.filePath()})["steps"], "title"));
    const auto saved = openTrace(trace);
    for (const std::string &flag : saved->run().clangFlags)
      CHECK(flag.find("compilation-dir=/") == std::string::npos);
  }
}

TEST_CASE("lessons of formats 1 and 2 play on a trace of format 1") {
  WindowDriver driver;
  play(driver, input("format-1.cglesson"), {{"t20", "t3", "not the one that is asked for"}});
  play(driver, input("format-2.cglesson"), {{"t20", "t3", "of the first call"}});
}

TEST_CASE("a question can ask for the variable that is lost next") {
  WindowDriver driver;
  writeFile("lost.cgtrace", readFile(":/lessons/8-where-variables-go.cgtrace"));
  play(driver,
       writeFile("lost.cglesson", "# T\ninput: lost.cgtrace\n## S\nat: before:x86-isel\n"
                                  "view: variables\nquestion: Which?\nanswer: next loss\n"),
       {{"variable loaded", "variable p", "It loses nothing"}});
}

TEST_CASE("a lesson's window opens a lab, and saves the lesson as a page") {
  WindowDriver driver;
  app::LessonWindow &window = openLesson(driver, ":/lessons/10-colouring-and-spilling.cglesson");
  settleLesson(driver, window);
  pressIn(window, "Ctrl+Shift+E");
  driver.answer(scratch("graded.html"));
  driver.waitUntil([&] { return window.banner().text().startsWith("Saved"); });
  CHECK(window.banner().text().contains("'The colours run out' is left out"));
  CHECK(readFile(scratch("graded.html")).contains("\"answersVersion\":1"));
  pressIn(window, "Ctrl+Alt+K");
  driver.waitUntil([&] { return window.findChild<app::AllocationWindow *>() != nullptr; });
  CHECK(window.findChild<app::AllocationWindow *>()->model().graph().ranges.size() == 6);
}

TEST_CASE("a lesson is made from the notes on a saved trace, is handed out, and plays") {
  WindowDriver driver;
  driver.open(recordAs("my diamond.cgtrace", example("inserter-select-diamond-sparc.ll")));
  driver.press("B");
  driver.stepTo("sched.build");
  driver.click(views::View::Schedule, views::findThing("SU(2)", driver.cursor()));
  driver.press("A");
  driver.answer("Which unit holds the select?");
  driver.window().session().goTo(replay::findStep(driver.cursor().timeline(), "edge.transfer"));
  driver.settle();
  driver.click(views::View::Cfg, views::findThing("bb.4 -> bb.1", driver.cursor()));
  driver.press("A");
  driver.answer("## at: this edge has moved");
  driver.click(views::View::Cfg, views::findThing("bb.4:BA", driver.cursor()));
  driver.press("K");
  driver.press("Shift+A");
  driver.click(views::View::Cfg, views::findThing("bb.3", driver.cursor()));
  driver.press("Ctrl+M");
  const QList<QLineEdit *> fields = QApplication::activeModalWidget()->findChildren<QLineEdit *>();
  REQUIRE(fields.size() == 5);
  fields[3]->setText("That one has no select.");
  fields[4]->setText("The edges move");
  driver.answer("Week 3");
  driver.answer(scratch("mine.cglesson"));

  const views::Lesson lesson = views::readLesson(scratch("mine.cglesson"));
  CHECK((lesson.title == "Week 3" && lesson.input == "my diamond.cgtrace"));
  REQUIRE(lesson.stops.size() == 3);
  CHECK((lesson.stops[2] == views::Stop{.title = "The edges move",
                                        .at = "finalize-isel/edge.transfer",
                                        .view = "cfg",
                                        .select = {"bb.4 -> bb.1"},
                                        .prose = "## at: this edge has moved",
                                        .highlights = {"bb.4:BA"},
                                        .arrows = {"bb.4:BA => bb.3"}}));

  // As the manual hands it out. The student has only those two files.
  REQUIRE(QDir().mkpath(scratch("class")));
  const QString handedOut = writeFile("class/mine.cglesson", readFile(scratch("mine.cglesson")));
  for (const QString &from : {scratch("mine.cglesson"), handedOut})
    REQUIRE(cglens({"record", from, "-o", scratch("class/mine.cgtrace")}).status == 0);
  play(driver, handedOut, {{"SU(2)", "SU(0)", "That one has no select."}});
}

TEST_CASE("a lesson reads the same however it is saved, and a bad one names its line") {
  const QByteArray text = readFile(":/lessons/3-list-scheduling.cglesson");
  views::Lesson lesson = views::parseLesson(text);
  CHECK((views::readLesson(writeFile(
             "é.cglesson", "\xEF\xBB\xBF" + QByteArray(text).replace("\n", "\r\n"))) == lesson));
  writeFile("uneven.c", readFile(":/lessons/uneven.c"));
  CHECK(cglens({"steps", writeFile("OLD.CGLESSON", QByteArray(text).replace('\n', '\r'))}).status ==
        0);
  lesson.flags = {"-DA=\"b c\"", "-O2"};
  CHECK((views::parseLesson(textOf(lesson)) == lesson));
  CHECK(refusalOf("# T\ninput: a.ll\n\n## S\nat: 0\nveiw: cfg\n")
            .contains(QRegularExpression("^line 6: .*nearest: view")));
  CHECK(refusalOf("# T\nformat: 3\n").contains("reads up to format 2"));
  CHECK(
      refusalOf("# T\ninput: a.ll\n## S\narrow: t1\n").contains("line 4: 'arrow:' takes a thing"));
  CHECK(refusalOf("# T\ninput: a.ll\n## S\nview: registers ring\n").contains("interference"));
  CHECK(refusalOf("# T\ninput: a.ll\n## S\nat: 0\nquestion: Why?\n").contains("needs both"));
}

TEST_CASE("a lesson's flags cannot load a plugin or write a file") {
  const QString written = scratch("remarks.yaml");
  const QString path =
      writeFile("sly.cglesson", ("# T\ninput: example:spill-across-call-x86.ll\nflags: "
                                 "-mtriple=x86_64 -pass-remarks-output=" +
                                 written + " " + loadFlag("fault_planter") + "\n## S\nat: 0\n")
                                    .toUtf8());
  WindowDriver driver;
  driver.window().open({path});
  auto *window = driver.window().findChild<app::LessonWindow *>();
  driver.waitUntil([&] { return window->stop().has_value(); });
  CHECK(window->session().trace()->run().llcFlags == std::vector<std::string>{"-mtriple=x86_64"});
  CHECK(!QFile::exists(written));
}

} // namespace cglens::test
