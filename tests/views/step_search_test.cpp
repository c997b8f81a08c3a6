// The search, against a plain reading of every step.
#include "tests/support/window_driver.h"

#include "targets/explain.h"
#include "views/step_search.h"

namespace cglens::test {

TEST_CASE("a first search and a later one find each step that holds the text") {
  WindowDriver driver;
  const auto timeline = timelineOf(example("spill-after-eviction-x86.ll"));
  REQUIRE(timeline->size() > 300);
  views::StepSearch search;
  std::set<std::size_t> found;
  QObject::connect(&search, &views::StepSearch::found, &search,
                   [&](std::size_t step) { found.insert(step); });
  for (const QString &text : QStringList{"EVICT", "%bb.1", "killed $e", "sched.pick", "→"}) {
    std::set<std::size_t> expected;
    for (replay::Cursor cursor(timeline);; cursor.moveTo(cursor.index() + 1)) {
      const analysis::Narration told = targets::explain(cursor);
      std::string all = told.title + '\n' + told.summary;
      for (const auto &[name, value] : told.details)
        all += '\n' + value;
      if (const auto &code = cursor.step().code)
        for (const trace::Instruction &version : code->instructions)
          all += '\n' + cursor.names().text(version);
      if (!timeline->isIdle(cursor.index()) &&
          (views::qt(all).contains(text, Qt::CaseInsensitive) ||
           views::qt(cursor.step().kind()) == text))
        expected.insert(cursor.index());
      if (cursor.index() == timeline->last())
        break;
    }
    found.clear();
    search.start(timeline, text);
    driver.waitUntil([&] { return !search.isRunning(); });
    CAPTURE(text);
    CHECK(!expected.empty());
    CHECK(found == expected);
  }
}

TEST_CASE("a search finds a letter with an accent in either case, and no other letter") {
  WindowDriver driver;
  const auto timeline =
      timelineOf(writeFile("accents.ll", "define void @\"Été\"() { ret void }\n"), {"-O2"});
  views::StepSearch search;
  std::set<std::size_t> found;
  QObject::connect(&search, &views::StepSearch::found, &search,
                   [&](std::size_t step) { found.insert(step); });
  const auto findsTheInput = [&](const QString &text) {
    found.clear();
    search.start(timeline, text);
    driver.waitUntil([&] { return !search.isRunning(); });
    return found.contains(0);
  };
  CHECK(findsTheInput("éTÉ ENTERS"));
  CHECK(findsTheInput("é"));
  CHECK(!findsTheInput("ètè enters"));
}

} // namespace cglens::test
