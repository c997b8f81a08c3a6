// A lesson as one HTML file, played in a real browser.
#include "app/helpers/lesson_input.h"
#include "tests/app/lessons/answer_key.h"
#include "tests/support/browser.h"

#include <QDir>
#include <QJsonDocument>
#include <QTest>

namespace cglens::test {

namespace {

using Device = Browser::Device;

QString pageOf(const QString &lesson, const QStringList &options = {}) {
  QString page = scratch(QFileInfo(lesson).completeBaseName() + options.join("") + ".html");
  const Result made = cglens(QStringList{"export", lesson, "-o", page} + options);
  INFO(made.err.toStdString());
  REQUIRE(made.status == 0);
  return page;
}

QString spotOf(const QString &name) { return "#figures [data-name=\"" + name + "\"]"; }

QString textIn(Browser &browser, const QString &selector) {
  return browser.evaluate("document.querySelector('" + selector + "').textContent");
}

void checkInSight(Browser &browser, const QString &selector) {
  INFO(selector.toStdString());
  CHECK(browser.evaluate("(box => box.width > 0 && box.left >= 0 && box.right <= innerWidth && "
                         "box.top >= 0 && box.bottom <= innerHeight + 1)(document.querySelector('" +
                         selector + "').getBoundingClientRect())") == "true");
}

void answerInPage(Browser &browser, const KeyedQuestion &key) {
  const auto look = [&] {
    return browser.evaluate("(style => style.borderStyle + style.backgroundColor)"
                            "(getComputedStyle(document.querySelector('#verdict')))");
  };
  CHECK(!browser.evaluate("[...document.querySelectorAll('.legend svg')].map(one => one.ariaLabel)")
             .contains("critical"));
  browser.click(spotOf(key.wrong));
  CHECK_THAT(textIn(browser, "#verdict").toStdString(),
             Catch::StartsWith("Not ") && Catch::Contains(key.reason.toStdString()));
  CHECK(browser.evaluate("document.querySelectorAll('.ring.wrong').length") != "0");
  checkInSight(browser, "#verdict");
  const QString whenWrong = look();
  browser.click(spotOf(key.right));
  CHECK(textIn(browser, "#verdict").startsWith("Yes: "));
  CHECK(look() != whenWrong);
}

void playPage(Browser &browser, const QString &path) {
  const views::Lesson lesson = views::readLesson(path);
  std::size_t asked = 0;
  for (const views::Stop &stop : lesson.stops) {
    INFO(stop.title.toStdString());
    REQUIRE(textIn(browser, "#title") == stop.title);
    CHECK(browser.evaluate("document.querySelectorAll('#figures svg use').length").toInt() > 5);
    CHECK(browser.evaluate("document.querySelectorAll('#source svg use').length").toInt() > 5);
    CHECK(browser.evaluate("document.documentElement.scrollWidth <= innerWidth") == "true");
    checkInSight(browser, "#next");
    if (!stop.question.isEmpty())
      answerInPage(browser, keyOfLesson(path).at(asked++));
    if (&stop != &lesson.stops.back())
      browser.click("#next");
  }
  CHECK(asked == keyOfLesson(path).size());
  CHECK(textIn(browser, "#next") == "The end");
}

QJsonValue dataOfPage(const QString &page) {
  return QJsonDocument::fromJson(QString(readFile(page))
                                     .section(R"(type="application/json">)", 1)
                                     .section("</script>", 0, 0)
                                     .toUtf8())
      .object();
}

} // namespace

TEST_CASE("every lesson's page plays to its end, by clicks and by taps, and asks for nothing") {
  Browser browser;
  REQUIRE(app::builtInLessons().size() == 12);
  for (const QString &lesson : app::builtInLessons()) {
    INFO(lesson.toStdString());
    const QString page = pageOf(lesson);
    CHECK(QFileInfo(page).size() < 3'000'000);
    for (const Device device : {Device::Laptop, Device::Phone}) {
      INFO((device == Device::Phone ? "on a phone" : "on a laptop"));
      browser.open(page, device);
      playPage(browser, lesson);
    }
  }
  CHECK(browser.complaints().isEmpty());
}

TEST_CASE("a lesson's page zooms, pans, explains, has two themes, and works by keys") {
  const QString page = pageOf(":/lessons/2-glue-and-chains.cglesson");
  Browser browser;
  const auto width = [&] {
    return browser.evaluate("document.querySelector('#figures .viewport > svg').clientWidth")
        .toInt();
  };
  const auto scrolled = [&] {
    return browser.evaluate("document.querySelector('#figures .viewport').scrollTop").toInt();
  };
  browser.open(page);
  CHECK(browser.evaluate("document.querySelectorAll('svg text').length") == "0");
  browser.click(spotOf("entry:store"));
  CHECK(browser.evaluate("document.querySelectorAll('#source .ring.chosen').length") == "1");
  browser.press(".");
  CHECK(textIn(browser, "#step") == "1 after");
  browser.press("ArrowRight");

  browser.hover("#prose .term");
  CHECK(textIn(browser, "#tip").startsWith("chain: "));
  browser.hover("#figures [data-tip^=CopyToReg]");
  CHECK(textIn(browser, "#tip").startsWith("CopyToReg: Hands a value"));
  const int fitted = width();
  browser.wheel({900, 300}, -120);
  browser.waitFor(
      QString("document.querySelector('#figures .viewport > svg').clientWidth > %1").arg(fitted));
  browser.press("+");
  const int before = scrolled();
  browser.drag({1250, 400}, {1250, 300});
  CHECK(scrolled() == before + 100);
  CHECK(textIn(browser, "#verdict").isEmpty()); // A drag is no answer.
  browser.press("ArrowUp", true);
  CHECK(scrolled() == before + 20);
  browser.press("f");
  CHECK(width() <= fitted);

  const QString ink = "getComputedStyle(document.querySelector('#figures use')).fill";
  CHECK(browser.evaluate(ink) == "rgb(27, 34, 48)");
  browser.press("t");
  CHECK(browser.evaluate(ink) == "rgb(227, 232, 241)");

  browser.press(".");
  CHECK(textIn(browser, "#verdict").isEmpty()); // The next step could give the answer away.
  for (int count = 0;
       count < 40 && browser.evaluate("document.activeElement.dataset.name") != "t7 -> t10";
       ++count)
    browser.press("ArrowDown");
  browser.press("Enter");
  CHECK(textIn(browser, "#verdict").startsWith("Yes: t7 → t10."));

  browser.open(page, Device::Phone);
  browser.click("#next");
  const int small = width();
  browser.pinch(browser.find("#figures .viewport"), 60, 180);
  CHECK(width() > 2 * small);
  browser.click("#prose .term");
  browser.waitFor("!document.querySelector('#tip').hidden");
  CHECK(browser.complaints().isEmpty());
}

TEST_CASE("what a lesson and its input say stays text in the page") {
  const QByteArray sly = "</script><img src=//a.invalid onerror=document.title='run'><!--/*DATA*/";
  writeFile("sly.ll", "define i32 @f(i32 %a) {\n\"" + sly + "\":\n  ret i32 %a ; " + sly + "\n}\n");
  const QString lesson =
      writeFile("é sly.cglesson", "# " + sly + "\ninput: sly.ll\n\n" + sly + "\n\n## " + sly +
                                      "\nat: 0\nview: cfg\nlabel: line 3 => " + sly + "\n\n`" +
                                      sly + "` " + sly);
  Browser browser;
  browser.open(pageOf(lesson));
  browser.hover("#figures .spot");
  CHECK(textIn(browser, "#title") == sly);
  CHECK(textIn(browser, "#prose") == sly + " " + sly);
  CHECK(browser.evaluate("document.title") == sly);
  CHECK(browser.evaluate("document.images.length + ' ' + document.scripts.length") == "0 2");
  CHECK(browser.complaints().isEmpty());
}

TEST_CASE("a graded page is answered and saved in a browser, and then marked") {
  const QString lesson = ":/lessons/6-critical-edges.cglesson";
  const QString page = pageOf(lesson, {"--graded"});
  Browser browser;
  const auto sit = [&](Device device, const QString &name, const QStringList &answers) {
    browser.open(page, device);
    for (const QString &answer : answers) {
      browser.click("#next");
      browser.click(spotOf("bb.2"));
      browser.click(spotOf(answer));
      CHECK(textIn(browser, "#verdict").startsWith("Your answer: "));
      CHECK(browser.evaluate("document.querySelector('#verdict').className") == "");
    }
    browser.click("#name");
    browser.type(name);
    browser.click("#save");
    QString saved = scratch("downloads/") + textIn(browser, "#verdict code");
    REQUIRE(QTest::qWaitFor([&] { return QFileInfo(saved).size() > 0; }, 60'000));
    return saved;
  };
  const QStringList files{sit(Device::Laptop, "Zoë, \"Z\"", {"bb.0:COPY#3", "bb.0 -> bb.2"}),
                          sit(Device::Phone, "=1+1", {"bb.0:COPY", "bb.0 -> bb.2"}),
                          sit(Device::Laptop, "007", {"bb.0:COPY#3"})};
  CHECK(browser.complaints().isEmpty());

  REQUIRE(cglens(QStringList{"mark", lesson, "-o", scratch("marks.csv")} + files).status == 0);
  CHECK(
      QString(readFile(scratch("marks.csv")).mid(3)).split("\r\n") ==
      QStringList{"name,file,score,out_of,answer_1,mark_1,answer_2,mark_2,problem",
                  R"("Zoë, ""Z""","')" + files[0] + R"(",2,2,"bb.0:COPY#3",1,"bb.0 -> bb.2",1,"")",
                  R"("'=1+1","')" + files[1] + R"(",1,2,"bb.0:COPY",0,"bb.0 -> bb.2",1,"")",
                  R"("'007","')" + files[2] + R"(",1,2,"bb.0:COPY#3",1,"",0,"")", ""});
}

// If the file is the same whatever the key says, then the key is not in it.
TEST_CASE("a graded page is the same file whichever answer is right") {
  const auto pageWith = [](const QByteArray &key) {
    writeFile("join.c", readFile(":/lessons/join.c"));
    return readFile(pageOf(
        writeFile("quiz.cglesson", "# Quiz\ninput: join.c\nflags: -O2 -g\n\n## Which?\n"
                                   "at: before:livevars\nview: cfg\nquestion: Which edge?\n" +
                                       key + "\n## After\nat: end\n\nSo much for " + key.left(20)),
        {"--graded"}));
  };
  const QByteArray page = pageWith("answer: next edge.split\nright: Because.\n");
  CHECK((page == pageWith("answer: bb.0 -> bb.1\nwrong: bb.0 -> bb.2 => Never.\n")));
  CHECK((page == pageWith("answer: bb.2:PHI\n")));
}

TEST_CASE("no graded page of a built-in lesson has a verdict, a later stop or a later step") {
  for (const QString &path : app::builtInLessons()) {
    INFO(path.toStdString());
    const QString page = pageOf(path, {"--graded"});
    const QJsonArray stops = dataOfPage(page)["stops"].toArray();
    REQUIRE(!stops.isEmpty());
    bool asked = false;
    for (const QJsonValue stop : stops) {
      asked = asked || stop["question"].isArray();
      if (asked)
        CHECK(stop.toObject().keys() == QStringList{"asks", "open", "prose", "question", "title"});
    }
    CHECK(asked);
  }
  // The block that splits the edge, and the unit that is cloned, exist only after the answer.
  for (const auto &[lesson, later] :
       {std::pair{"6-critical-edges", "\"bb.3\""}, {"4-register-interference", "SU(10)"}}) {
    CHECK(readFile(pageOf(QString(":/lessons/%1.cglesson").arg(lesson))).contains(later));
    CHECK(!readFile(pageOf(QString(":/lessons/%1.cglesson").arg(lesson), {"--graded"}))
               .contains(later));
  }
}

} // namespace cglens::test
