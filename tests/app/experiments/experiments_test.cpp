// The lab and the workbench, in the real window.
#include "app/helpers/cycle_estimate.h"
#include "app/window/debugging/compare_window.h"
#include "app/window/experiments/lab_window.h"
#include "engine/replay/navigation.h"
#include "tests/support/tools.h"
#include "tests/support/window_driver.h"
#include "views/thing_names.h"

#include "views/scheduling/lab/lab_panel.h"
#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>

namespace cglens::test {

namespace {

using views::View;

class LabDriver {
public:
  explicit LabDriver(const QString &name, const char *at = "0") {
    main_.open(name.startsWith(':') ? writeFile("lab.cgtrace", readFile(name)) : example(name));
    main_.window().session().goTo(replay::findStep(main_.cursor().timeline(), at));
    main_.press("Ctrl+K");
    window_ = main_.window().findChild<app::LabWindow *>();
    REQUIRE(window_ != nullptr);
    settle();
  }

  app::LabWindow &window() { return *window_; }
  views::LabModel &model() { return window_->model(); }
  WindowDriver &main() { return main_; }

  void settle() {
    main_.waitUntil([&] { return window_->firstPane().isCurrent() && !model().isSearching(); });
  }
  void pick(const QString &unit) {
    clickOn(window_->firstPane().canvas(), views::findThing(unit, *window_->session().cursor()));
    settle();
  }
  void push(const QString &text) {
    auto *button = window_->findChild<QPushButton *>(text);
    REQUIRE((button != nullptr && button->isVisible() && button->isEnabled()));
    QTest::mouseClick(button, Qt::LeftButton);
    settle();
  }

private:
  WindowDriver main_;
  app::LabWindow *window_ = nullptr;
};

} // namespace

TEST_CASE("by hand, an illegal pick shows its cause, and a clone gets round a live register") {
  LabDriver lab("sdag-eflags-clone-x86.ll");
  lab.window().findChildren<QComboBox *>().back()->setCurrentText("Bottom-up");
  lab.settle();
  lab.pick("SU(1)");
  CHECK(lab.model().message().contains("the edge from SU(1) CMOV32rr to SU(0) RET"));
  CHECK(views::nameOf(*lab.window().session().highlight().begin(),
                      *lab.window().session().cursor()) == "SU(1) -> SU(0)");
  lab.pick("SU(0)");
  lab.pick("SU(1)");
  lab.pick("SU(4)");
  CHECK(lab.model().message().contains(
      "overwrite $eflags, which is live from SU(2) SUB32rr to SU(1)"));
  lab.push("Copy");
  CHECK(lab.model().attempt().problem().size() == 11);
  pressIn(lab.window(), "Ctrl+Z");
  lab.push("Clone");
  lab.pick("SU(9)");
  lab.pick("SU(4)");
  lab.push("Source");
  CHECK(lab.model().results().back().score.cycles == lab.model().results().front().score.cycles);
  CHECK(!lab.window().findChild<QPushButton *>("Compile with this order")->isEnabled());

  for (pressIn(lab.window(), "Home"); lab.window().session().cursor()->index() <
                                      lab.window().session().cursor()->timeline().last();
       pressIn(lab.window(), "Right")) {
    lab.settle();
    CHECK(lab.window().firstPane().snapshot().value().title.startsWith("Experiment"));
  }
}

TEST_CASE("the lab changes units and latencies, and searches") {
  LabDriver lab("sdag-load-cluster-arm.ll");
  const std::size_t clustered = lab.model().attempt().problem().size();
  lab.window().findChild<QCheckBox *>()->click();
  CHECK(lab.model().attempt().problem().size() == clustered + 2);
  const std::uint32_t before = lab.model().results().front().score.cycles;
  lab.window().findChild<views::LabPanel *>()->findChildren<QComboBox *>().front()->setCurrentIndex(
      1);
  lab.window().findChild<QSpinBox *>()->setValue(30);
  CHECK(lab.model().results().front().score.cycles > before + 20);
  lab.push("Fewest cycles");
  CHECK(lab.model().message().contains("Under this model the best is"));
  CHECK(lab.model().attempt().board().isComplete());
}

TEST_CASE("an order is compiled beside LLVM's own, with llvm-mca's cycles") {
  LabDriver lab("sdag-list-hybrid-cortex-a9.ll");
  for (const char *unit :
       {"SU(3)", "SU(5)", "SU(4)", "SU(7)", "SU(8)", "SU(6)", "SU(2)", "SU(1)", "SU(0)"})
    lab.pick(unit);
  lab.push("Compile with this order");
  auto *runs = lab.window().findChild<app::CompareWindow *>();
  lab.main().waitUntil(
      [&] { return runs->banner().text().contains("llvm-mca") && !views::Worker::anyIsBusy(); });
  CHECK(runs->banner().text().contains("LLVM emitted your order"));

  const QByteArray ours =
      app::estimateCycles(runs->session(false).cursor()->timeline(), trace::RegionId(0)).assembly;
  CHECK((ours.indexOf("vadd") < ours.indexOf("vdiv") &&
         ours.indexOf("vdiv") < ours.indexOf("vsqrt")));
  const QString path = example("sdag-list-hybrid-cortex-a9.ll");
  const QString theirs = writeFile(
      "theirs.s", run("llc-22", runFlags(path) << path << "-o=-" << "-enable-misched=false"
                                               << "-disable-post-ra")
                      .out);
  const QString report = run("llvm-mca-22", {"-mtriple=armv7a-none-eabihf", "-mcpu=cortex-a9",
                                             "-iterations=1", theirs})
                             .out;
  CHECK(runs->banner().text().contains(
      ": " + report.section("Total Cycles:", 1).section('\n', 0, 0).trimmed() +
      " cycles in LLVM's order"));
}

TEST_CASE("with the CPU's latencies the orders of an x86 DAG differ, and an attempt is saved") {
  LabDriver lab(":/lessons/9-tiling-a-dag.cgtrace");
  const std::uint32_t flat = lab.model().results().front().score.cycles;
  CHECK(lab.model().results().front().score.stalls == 0);
  lab.window().findChildren<QCheckBox *>().back()->click();
  CHECK(lab.model().results().front().score.cycles > flat);
  lab.push("Source");
  pressIn(lab.window(), "Ctrl+S");
  lab.main().answer(scratch("mine.cgattempt"));
  const auto saved =
      std::pair(lab.model().attempt().order(), lab.model().attempt().board().score());

  lab.window().findChildren<QCheckBox *>().back()->click();
  for (const QString &path : {scratch("mine.cgattempt"), input("format-1-order.cgattempt")}) {
    lab.push("Restart");
    pressIn(lab.window(), "Ctrl+O");
    lab.main().answer(path);
    CHECK(
        (std::pair(lab.model().attempt().order(), lab.model().attempt().board().score()) == saved));
    CHECK(lab.window().findChildren<QCheckBox *>().back()->isChecked());
  }
  CHECK_THROWS_WITH(lab.model().openAttempt(input("format-1-colouring.cgattempt")),
                    "it is for the allocation lab");
}

TEST_CASE("the row that is chosen is the order that is compiled, for machine code too") {
  LabDriver lab("misched-hide-load-latency-cortex-a55.ll", "machine-scheduler/sched.build");
  lab.push("Source");
  const std::vector<trace::UnitNumber> source = lab.model().attempt().order();
  lab.push("Critical path");
  REQUIRE(lab.model().attempt().order() != source);
  auto *table = lab.window().findChild<QTreeWidget *>();
  for (const int row : {0, 1}) {
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                      table->visualItemRect(table->topLevelItem(row)).center());
    lab.main().waitUntil([&] { return std::cmp_equal(lab.model().chosen(), row); });
    CHECK((lab.model().attempt().order() == source) == (row == 1));
  }
  lab.push("Compile with this order");
  auto *runs = lab.window().findChild<app::CompareWindow *>();
  lab.main().waitUntil(
      [&] { return runs->banner().text().contains("llvm-mca") && !views::Worker::anyIsBusy(); });
  CHECK_THAT(runs->banner().text().toStdString(),
             Catch::Contains("LLVM emitted your order") && Catch::Contains("in yours"));
  CHECK(runs->session(false).cursor()->step().as<trace::event::SchedRegion>()->order == source);
}

TEST_CASE("the workbench edits, refuses, undoes and compiles on") {
  WindowDriver driver;
  driver.open(recordAs("model.cgtrace", example("critical-edge-phi-elimination-x86.ll")));
  const auto apply = [&](const QString &name, const QString &edit) {
    driver.click(View::Cfg, views::findThing(name, driver.cursor()));
    driver.trigger(edit);
  };
  const auto blocks = [&] { return driver.cursor().state().presentBlocks().size(); };
  apply("entry -> join", "Split the edge");
  CHECK(blocks() == 4);
  CHECK(driver.window().experimentBanner().text().startsWith("An experiment"));
  CHECK(driver.cursor().timeline().first(driver.cursor().index()) + 2 < driver.cursor().index());
  apply("then", "Merge into the predecessor");
  CHECK(driver.paneText("What happened").contains("its predecessor has another successor"));
  apply("join:mul", "Replace the instruction…");
  driver.answer("sub");
  apply("join", "Split predecessors…");
  driver.answer({});
  CHECK(blocks() == 5);
  driver.press("Ctrl+Backspace");
  CHECK(blocks() == 4);

  driver.press("Ctrl+Return");
  driver.window().session().goTo(
      replay::findStep(driver.cursor().timeline(), "after:finalize-isel"));
  driver.settle();
  CHECK(driver.painted(View::Cfg).contains("SUB32rr"));
  const std::size_t selected = blocks();
  apply("bb.0:TEST8ri", "Split the block");
  CHECK(blocks() == selected + 1);
  for (int count = 0; count < 3; ++count)
    driver.press("Ctrl+Backspace");
  CHECK(driver.window().experimentBanner().text().isEmpty());
  CHECK(blocks() == 3);

  driver.window().session().goTo(
      replay::findStep(driver.cursor().timeline(), "after:register-coalescer"));
  driver.settle();
  apply("bb.0:TEST8ri", "Split the block");
  CHECK(driver.window().banner().text().contains("Register allocation is under way"));
}

} // namespace cglens::test
