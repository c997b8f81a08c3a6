// What the probes cannot see is switched off, stored, and said.
#include "tests/support/window_driver.h"

#include "views/panes/pane.h"

#include <QScopeGuard>

namespace cglens::test {

TEST_CASE("every check passes on the LLVM that cglens is built with") {
  for (const char *name : {"post-ra-list-sched-cortex-a8.ll", "spill-after-eviction-x86.ll"})
    CHECK(record(example(name))->limitations().empty());
}

TEST_CASE("a check that fails turns its feature off, is said in its view, and changes no code") {
  struct Case {
    const char *feature, *example, *view;
    const char *lost; ///< It is in the steps' JSON only while the feature is on.
  };
  const Case one = GENERATE(
      Case{"dag-schedulers", "sdag-call-glue-chain-x86.ll", "schedule", "sched.glue"},
      Case{"list-schedulers", "sdag-list-ilp-cortex-a9.ll", "cycles", R"("scheduler":"list-ilp")"},
      Case{"list-reasons", "sdag-source-order-cortex-a9.ll", "schedule",
           R"("reason":"source-order")"},
      Case{"fast-scheduler", "sdag-fast-cortex-a9.ll", "schedule", R"("scheduler":"fast")"},
      Case{"vliw-scheduler", "sdag-vliw-top-down-hexagon.ll", "schedule",
           R"("scheduler":"vliw-td")"},
      Case{"post-ra-pending", "post-ra-list-sched-cortex-a8.ll", "schedule", nullptr},
      Case{"dag-debug-values", "sdag-dbg-value-source-order-x86.ll", "variables", nullptr},
      Case{"evictions", "spill-after-eviction-x86.ll", "liveness", "reg.evict"},
      Case{"spills", "spill-after-eviction-x86.ll", "liveness", "reg.spill"},
      Case{"coalescing", "spill-after-eviction-x86.ll", "liveness", "reg.coalesce"},
      Case{"decisions", "spill-after-eviction-x86.ll", "registers", R"("stage":"assign")"},
      Case{"frame-steps", "spill-across-call-x86.ll", "frame", "frame.prologue"},
      Case{"argument-numbers", "spill-across-call-x86.ll", "frame", nullptr},
      Case{"dag-rules", "sdag-call-glue-chain-x86.ll", "dag", R"("checks":[{)"},
      Case{"generic-steps", "gisel-divide-by-seven-aarch64.ll", "dag", "gisel.select"},
      Case{"pseudo-expansion", "inserter-select-diamond-sparc.ll", "cfg",
           R"("call":"EmitInstrWithCustomInserter")"},
      Case{"far-branches", "relax-conditional-branch-aarch64.ll", "cfg", "branch.too-far"},
      Case{"pipelining", "pipeline-fir-hexagon.c", "cycles", "pipeline.schedule"},
      Case{"gpu-stages", "misched-occupancy-amdgpu.ll", "cycles", "sched.stage"},
      Case{"mutations", "misched-vliw-hexagon.ll", "schedule", nullptr},
      Case{"motion", "dbg-dropped-by-machine-combiner.c", "cfg", "motion.combine"},
      Case{"assembly", "spill-across-call-x86.ll", "assembly", nullptr});
  INFO(one.feature);
  const QString path = example(one.example);
  const QString whole = scratch("whole.cgtrace");
  const QString limited = scratch("limited.cgtrace");
  qputenv("CGLENS_SKEW_CHECK", one.feature);
  const Result recorded = cglens({"record", path, "-o", limited, "--emit", scratch("out.s")});
  qunsetenv("CGLENS_SKEW_CHECK");

  REQUIRE(recorded.status == 0);
  REQUIRE(cglens({"record", path, "-o", whole, "--emit", scratch("whole.s")}).status == 0);
  CHECK((readFile(scratch("out.s")) == readFile(scratch("whole.s"))));
  const auto trace = openTrace(limited);
  REQUIRE(trace->limitations().size() == 1);
  const QString said = views::qt(trace->limitations()[0].text());
  CHECK(recorded.err.contains(said));
  CHECK((timelines(trace).at(0)->size() > 1 &&
         timelineOf(path)->function().steps != timelines(trace).at(0)->function().steps) ==
        (one.feature != std::string("assembly")));
  if (one.lost != nullptr) {
    CHECK(cglens({"steps", whole, "--json"}).out.contains(one.lost));
    CHECK(!cglens({"steps", limited, "--json"}).out.contains(one.lost));
  }
  const QString function = views::qt(trace->functions().at(0).info.name);
  const auto shown = [&](const QString &view) {
    return column(cglensJson({"show", limited, "--function", function, "--at", "end", "--view",
                              view})["limitations"],
                  "feature");
  };
  CHECK(shown(one.view) == QStringList{one.feature});
  CHECK(shown(one.view == QString("dag") ? "frame" : "dag").isEmpty());

  WindowDriver driver;
  driver.open(limited);
  const views::ViewInfo &view = *views::findView(one.view);
  driver.trigger(view.title);
  const auto *label = driver.window().workspace().paneOf(view.view).findChild<QLabel *>("caveat");
  CHECK((label->isVisible() && label->text() == said));
}

TEST_CASE("a crash in the recorder's own code is not put down to LLVM") {
  // The plugin leaves an operand that only someone who prints it would trip over.
  const QStringList flags{"-mtriple=x86_64", loadFlag("fault_planter"), "-plant=unprintable",
                          "-plant-after=machine-sink"};
  const Result own = cglens(
      QStringList{"steps", input("branching.ll"), "--kind", "crash", "--json", "--"} + flags);
  CHECK(own.status == 3);
  CHECK(own.err.contains("the recorder crashed in its own code in planter"));
  CHECK(!own.err.contains("LLVM stopped"));
  const QJsonValue step = QJsonDocument::fromJson(own.out)["steps"][0];
  CHECK(step["own_fault"].toBool());
  CHECK(column(step["stack"]).join(' ').contains("cglens::record"));

  const Result theirs =
      cglens({"steps", example("crash-segfault-fast-scheduler-x86.ll"), "--json"});
  CHECK(theirs.err.contains("LLVM stopped"));
  CHECK(!theirs.out.contains("own_fault"));
}

} // namespace cglens::test
