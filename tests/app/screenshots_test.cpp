// The manual's pictures. Only scripts/screenshots runs these.
#include "app/helpers/files.h"
#include "app/window/debugging/compare_window.h"
#include "app/window/experiments/allocation_window.h"
#include "app/window/experiments/lab_window.h"
#include "app/window/files/flags_dialog.h"
#include "app/window/lessons/lesson_window.h"
#include "tests/support/tools.h"
#include "tests/support/window_driver.h"
#include "views/thing_names.h"
#include <QLineEdit>
#include <QSettings>

namespace cglens::test {

namespace {

QString imagePath(const QString &name) { return CGLENS_SOURCE "/docs/images/" + name + ".png"; }

void shoot(WindowDriver &driver, QWidget &window, const QString &name) {
  driver.waitUntil([&] {
    return std::ranges::all_of(
        window.findChildren<views::ScenePane *>(),
        [](views::ScenePane *pane) { return pane->isCurrent() && !pane->canvas().isMoving(); });
  });
  QTest::qWait(500); // Panes that have come or gone are laid out again.
  CHECK(window.grab().save(imagePath(name)));
}

void openAt(WindowDriver &driver, const QString &name, const QString &step) {
  driver.window().open({example(name)}, step);
  driver.settle();
}

void select(WindowDriver &driver, const QString &name) {
  driver.window().session().select(views::findThing(name, driver.cursor()));
  driver.settle();
}

} // namespace

TEST_CASE("the pictures of the views", "[.screenshots]") {
  for (const auto &[image, file, step, thing] :
       {std::tuple{"schedule", "misched-hide-load-latency-cortex-a55.ll",
                   "machine-scheduler/sched.pick,4", "SU(5)"},
        {"blocks", "inserter-select-diamond-sparc.ll", "edge.transfer", "bb.4"},
        {"registers", "spill-after-eviction-x86.ll", "reg.evict,1", "%0"},
        {"selection", "select-address-x86.ll", "dag.rewrite,3", "t12"},
        {"pipeline", "pipeline-fir-hexagon.c", "pipeline.schedule", "SU(5)"},
        {"variables", "dbg-inlined-variable.c", "end", ""},
        {"lost", "dbg-dropped-by-isel-load-fold.c", "after:x86-isel", "variable loaded"}}) {
    WindowDriver driver;
    openAt(driver, file, step);
    if (*thing != 0)
      select(driver, thing);
    else
      driver.press("6");
    if (QString(thing).startsWith("variable")) {
      driver.press("L");
      driver.press("6");
    }
    shoot(driver, driver.window(), image);
  }
}

TEST_CASE("the picture of wrong code", "[.screenshots]") {
  WindowDriver driver;
  driver.open(input("flow/flag-across-kill.ll"));
  driver.press("N");
  shoot(driver, driver.window(), "wrong");
}

TEST_CASE("the picture of a frame", "[.screenshots]") {
  WindowDriver driver;
  driver.window().open({input("frame-arguments-riscv.c")}, "frame.prologue");
  driver.settle();
  select(driver, "%stack.0");
  shoot(driver, driver.window(), "frame");
}

TEST_CASE("the picture of a GPU kernel", "[.screenshots]") {
  WindowDriver driver;
  driver.window().open({input("occupancy-amdgpu.c")}, "sched.stage,3");
  driver.settle();
  shoot(driver, driver.window(), "occupancy");
}

TEST_CASE("the pictures of real code", "[.screenshots]") {
  WindowDriver driver;
  driver.window().open({input("stb_image.c"), {"-O2", "-g"}});
  driver.settle();
  const auto open = [&](const std::string &name) {
    const auto &functions = driver.window().session().trace()->functions();
    driver.window().document().openFunction(
        std::ranges::find(functions, name, [](const trace::FunctionEntry &one) {
          return one.info.name;
        })->id);
    driver.settle();
  };
  open("stbi__convert_format");
  const std::vector<views::Row> &rows = driver.rows(views::View::Assembly);
  const auto reload = std::ranges::find_if(rows, [](const views::Row &row) {
    return row.tag.endsWith("reload") && row.wash != nullptr && row.loopDepth > 0;
  });
  REQUIRE(reload != rows.end());
  driver.click(views::View::Assembly, reload->line.thing.value_or(views::Thing()));
  shoot(driver, driver.window(), "assembly");

  driver.press("Ctrl+D");
  driver.window().findChild<QLineEdit *>("flags")->setText("-g -march=haswell");
  driver.window().findChild<app::FlagsDialog *>()->accept();
  auto *both = driver.window().findChild<app::CompareWindow *>();
  driver.waitUntil([&] { return both->isReady() && !views::Worker::anyIsBusy(); });
  shoot(driver, *both, "two-runs");
}

TEST_CASE("the picture of notes", "[.screenshots]") {
  WindowDriver driver;
  openAt(driver, "inserter-select-diamond-sparc.ll", "finalize-isel/rewrite");
  for (const auto &[thing, text] : {std::pair{"bb.3", "Empty, until the PHI becomes a copy."},
                                    {"bb.0 -> bb.4", "This edge is critical."}}) {
    select(driver, thing);
    driver.press("A");
    driver.answer(text);
  }
  select(driver, "bb.4:PHI");
  driver.press("K");
  select(driver, "bb.0:COPY");
  driver.press("Shift+A");
  select(driver, "bb.4:PHI");
  driver.press("Esc");
  driver.press("Shift+E");
  driver.answer(scratch("notes.png"));
  const QImage page(scratch("notes.png"));
  CHECK(page.scaledToWidth(1500, Qt::SmoothTransformation).save(imagePath("notes")));
}

TEST_CASE("the pictures of the start page and a finding", "[.screenshots]") {
  QSettings().remove("recent");
  WindowDriver driver;
  shoot(driver, driver.window(), "start");
  driver.open(CGLENS_SOURCE "/resources/plugin/clamp.ll",
              {"-mtriple=x86_64", "-load=" + app::helperPath("split-after-calls.so")});
  driver.press("N");
  shoot(driver, driver.window(), "finding");
}

TEST_CASE("the picture of the lab", "[.screenshots]") {
  WindowDriver driver;
  openAt(driver, "sdag-list-hybrid-cortex-a9.ll", "sched.build");
  driver.press("Ctrl+K");
  auto *lab = driver.window().findChild<app::LabWindow *>();
  lab->model().finish(lab::Rule::SourceOrder);
  lab->model().finish(lab::Rule::RegisterPressure);
  lab->model().restart();
  for (const unsigned unit : {3, 2, 5, 4, 1})
    lab->model().pick(trace::UnitNumber(unit));
  shoot(driver, *lab, "lab");
}

TEST_CASE("the picture of a lesson", "[.screenshots]") {
  WindowDriver driver;
  driver.window().open({":/lessons/3-list-scheduling.cglesson"});
  auto *lesson = driver.window().findChild<app::LessonWindow *>();
  driver.waitUntil([&] { return lesson->stop().has_value(); });
  while (lesson->stop() != 2)
    pressIn(*lesson, "Right");
  driver.waitUntil([&] { return lesson->pane().isCurrent(); });
  clickOn(lesson->pane().canvas(), views::findThing("SU(1)", *lesson->session().cursor()));
  shoot(driver, *lesson, "lesson");
}

TEST_CASE("the picture of the allocation lab", "[.screenshots]") {
  WindowDriver driver;
  openAt(driver, "reload-in-hot-loop-x86.c", "reg.assign");
  driver.press("Ctrl+Alt+K");
  auto *lab = driver.window().findChild<app::AllocationWindow *>();
  lab->model().setRules({7});
  for (const lab::Colour colour : {0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 3})
    lab->model().colour(colour);
  shoot(driver, *lab, "allocation-lab");
}

} // namespace cglens::test
