// Lessons, played and made in the real window.
#include "app/window/lessons/lesson_window.h"
#include "engine/replay/navigation.h"
#include "tests/support/tools.h"
#include "tests/support/window_driver.h"
#include "views/thing_names.h"

#include <QDir>
#include <QPointer>

namespace cglens::test {

namespace {

/// A pick's unit is read from the command line's steps, and any other answer from the window's
/// trace.
views::Thing answerOf(const views::Stop &stop, const replay::Cursor &cursor) {
  if (stop.answer == "next sched.pick")
    for (const QJsonValue step :
         cglensJson({"steps", QString::fromStdString(cursor.timeline().trace().run().path),
                     "--kind", "sched.pick"})["steps"]
             .toArray())
      if (step["index"].toInt() > static_cast<int>(cursor.index()))
        return views::findThing(QString("SU(%1)").arg(step["unit"].toInt()), cursor);
  return *views::answerTo(stop.answer, cursor).things.begin();
}

/// Says how many questions it answered.
int play(WindowDriver &driver, const QString &path) {
  driver.window().open({path});
  const QPointer window = driver.window().findChild<app::LessonWindow *>();
  INFO(path.toStdString() << ' ' << driver.window().banner().text().toStdString());
  REQUIRE(window);
  CHECK(window->isFullScreen());
  const auto settle = [&] {
    driver.waitUntil([&] {
      return (window->stop() && window->pane().isCurrent()) || !window->banner().text().isEmpty();
    });
    REQUIRE(window->banner().text() == "");
    REQUIRE(window->pane().canvas().picture() != nullptr);
  };
  int answered = 0;
  const std::vector<views::Stop> stops = window->lesson().stops;
  for (std::size_t index = 0; index < stops.size(); ++index) {
    INFO(stops[index].title.toStdString());
    settle();
    REQUIRE(window->stop() == index);
    const replay::Cursor &cursor = *window->session().cursor();
    if (!stops[index].select.isEmpty())
      CHECK(std::ranges::any_of(window->session().highlight(), [&](const views::Thing &thing) {
        return window->pane().canvas().picture()->rectOf(thing).has_value();
      }));
    if (!stops[index].question.isEmpty()) {
      if (stops[index].view == "schedule") {
        clickOn(window->pane().canvas(), views::findThing("SU(0)", cursor));
        CHECK(window->verdict() == "Not SU(0). Try again.");
      }
      clickOn(window->pane().canvas(), answerOf(stops[index], cursor));
      CHECK(window->verdict().left(4) == "Yes:");
      ++answered;
    }
    pressIn(*window, "Right");
  }
  driver.waitUntil([&] { return window.isNull(); });
  return answered;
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
  const QFileInfoList lessons = QDir(":/lessons").entryInfoList({"*.cglesson"});
  CHECK(lessons.size() == 8);
  for (const QFileInfo &lesson : lessons)
    CHECK(play(driver, lesson.filePath()) > 0);
}

// The viewer plays these. scripts/record-lessons makes them.
TEST_CASE("the recording beside each lesson has the steps of a new one") {
  for (const QFileInfo &lesson :
       QDir(CGLENS_SOURCE "/resources/lessons").entryInfoList({"*.cglesson"})) {
    INFO(lesson.fileName().toStdString());
    const QString trace = lesson.filePath().replace(".cglesson", ".cgtrace");
    CHECK(column(cglensJson({"steps", trace})["steps"], "title") ==
          column(cglensJson({"steps", lesson.filePath()})["steps"], "title"));
  }
}

TEST_CASE("a lesson of format 1 plays on a trace of format 1") {
  WindowDriver driver;
  CHECK(play(driver, input("format-1.cglesson")) == 1);
}

TEST_CASE("a lesson is made from bookmarks and notes, and plays") {
  WindowDriver driver;
  driver.open(writeFile("my diamond.ll", readFile(example("inserter-select-diamond-sparc.ll"))));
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
  driver.press("Ctrl+M");
  driver.answer(scratch("mine.cglesson"));

  const views::Lesson lesson = views::readLesson(scratch("mine.cglesson"));
  CHECK(lesson.input == "my diamond.ll");
  REQUIRE(lesson.stops.size() == 3);
  CHECK((lesson.stops[2] == views::Stop{lesson.stops[2].title,
                                        "finalize-isel/edge.transfer",
                                        "cfg",
                                        {"bb.4 -> bb.1"},
                                        "## at: this edge has moved"}));
  CHECK(play(driver, scratch("mine.cglesson")) == 1);
}

TEST_CASE("a lesson reads the same however it is saved, and a bad one names its line") {
  const QByteArray text = readFile(":/lessons/3-list-scheduling.cglesson");
  views::Lesson lesson = views::parseLesson(text);
  CHECK((views::readLesson(writeFile(
             "é.cglesson", "\xEF\xBB\xBF" + QByteArray(text).replace("\n", "\r\n"))) == lesson));
  CHECK(cglens({"steps", writeFile("OLD.CGLESSON", QByteArray(text).replace('\n', '\r'))}).status ==
        0);
  lesson.flags = {"-DA=\"b c\"", "-O2"};
  CHECK((views::parseLesson(textOf(lesson)) == lesson));
  CHECK(refusalOf("# T\ninput: a.ll\n\n## S\nat: 0\nveiw: cfg\n")
            .contains(QRegularExpression("^line 6: .*nearest: view")));
  CHECK(refusalOf("# T\nformat: 2\n").contains("reads up to format 1"));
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
