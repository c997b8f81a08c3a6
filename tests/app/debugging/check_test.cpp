// Invariants, crashes and plugins, through the command line.
#include "tests/support/tools.h"

#include "app/helpers/files.h"

namespace cglens::test {
namespace {

QString victim() {
  const QString ir = scratch("victim.ll");
  REQUIRE(run("clang-22", {"--target=aarch64-linux-gnu", "-O1", "-g", "-S", "-emit-llvm",
                           input("victim.c"), "-o", ir})
              .status == 0);
  return ir;
}

QStringList planting(const QString &fault, const QString &after) {
  return {"--", loadFlag("fault_planter"), "-plant=" + fault, "-plant-after=" + after};
}

} // namespace

TEST_CASE("check names the pass and the step that plant a fault, for every rule") {
  const auto [rule, after, kind] = GENERATE(table<const char *, const char *, const char *>({
      {"successors", "finalize-isel", "edge.remove"},
      {"predecessors", "finalize-isel", "code.edit"},
      {"phi", "finalize-isel", "update.phi"},
      {"probabilities", "finalize-isel", "update.probability"},
      {"dominance", "finalize-isel", "code.edit"},
      {"use-after-kill", "finalize-isel", "code.edit"},
      {"debug-register", "finalize-isel", "code.edit"},
      {"live-ins", "prologepilog", "update.live-ins"},
  }));
  INFO(rule);
  const QString trace = scratch("planted.cgtrace");
  cglens(QStringList{"record", victim(), "-o", trace} + planting(rule, after)
         << "-stop-after=planter");
  const bool allowed = QStringList{"probabilities", "debug-register"}.contains(rule);
  const QJsonValue findings = cglensJson({"check", trace}, allowed ? 0 : 1)["findings"];
  REQUIRE(column(findings, "rule").contains(rule));
  const QJsonValue finding = findings[column(findings, "rule").indexOf(rule)];
  CHECK(finding["pass"] == "planter");
  CHECK(finding["class"] == (allowed ? "note" : "code"));
  CHECK(cglensJson({"steps", trace})["steps"][finding["step"].toInt()]["kind"].toString() == kind);
}

TEST_CASE("check finds a schedule that breaks an edge") {
  const QStringList flags{"--", loadFlag("fault_planter"), "-misched=cheat",
                          "-stop-after=machine-scheduler"};
  const QJsonValue findings = cglensJson(QStringList{"check", victim()} + flags, 1)["findings"];
  CHECK(findings[0]["rule"] == "schedule");
  CHECK(findings[0]["pass"] == "machine-scheduler");
  CHECK(cglensJson(QStringList{"steps", victim()} +
                   flags)["steps"][findings[0]["step"].toInt()]["kind"] == "sched.region");
}

TEST_CASE("what a pass breaks and mends is no finding") {
  CHECK(
      cglensJson(QStringList{"check", victim()} + planting("nothing", "finalize-isel"))["findings"]
          .toArray()
          .isEmpty());
}

TEST_CASE("check finds the faults in live-ins that LLVM's verifier accepts") {
  const auto summaries = [](const char *name, int status = 1) {
    return column(cglensJson({"check", example(name), "--verify"}, status)["findings"], "summary");
  };
  CHECK(summaries("llsc-cmpxchg-loop-riscv.ll") ==
        QStringList{"bb.1 omits the live-in $x12, which is live there.",
                    "bb.2 omits the live-in $x13, which is live there."});
  CHECK(summaries("postra-locrmux-branch-systemz.ll", 0)
            .contains("bb.2 lists the live-in $r0h twice."));
}

TEST_CASE("no rule cries wolf on the other examples, or on real code") {
  QStringList found;
  for (const QString &path : examples({"*.*"}) + QStringList{realCode("stb_image")})
    if (cglens({"check", path}).status != 0)
      found << path.section('/', -1);
  CHECK(found == QStringList{"llsc-cmpxchg-loop-riscv.ll"});
}

TEST_CASE("LLVM's verifier, on request, is charged to the pass before it") {
  const QJsonValue findings = cglensJson(
      QStringList{"check", victim(), "--verify"} + planting("phi", "finalize-isel"), 3)["findings"];
  const QJsonValue finding = findings[column(findings, "rule").indexOf("verifier")];
  CHECK(finding["pass"] == "planter");
  CHECK(finding["summary"].toString().contains("PHI"));
}

TEST_CASE("however a pass dies, its steps, the message and the stack are kept") {
  const auto [way, message] =
      GENERATE(table<const char *, const char *>({{"segfault", "Segmentation fault"},
                                                  {"abort", "Abort"},
                                                  {"fatal", "the planter gives up"},
                                                  {"hang", "hang"},
                                                  {"memory", "out of memory"}}));
  INFO(way);
  const QJsonArray steps =
      cglensJson(QStringList{"steps", victim(), "--timeout=2", "--memory=400"} +
                     planting(way, "finalize-isel"),
                 3)["steps"]
          .toArray();
  const QJsonValue last = steps.last();
  CHECK(last["kind"] == "crash");
  CHECK(last["pass"] == "planter");
  CHECK_THAT(last["message"].toString().toStdString(), Catch::Contains(message));
  CHECK(column(last["stack"]).filter("dieHere").size() == 1);
  CHECK(column(steps, "pass").count("planter") > 3);
}

TEST_CASE("the tutorial's bug is found at the call that makes it") {
  const QStringList arguments{example("../plugin/clamp.ll"), "--", "-mtriple=x86_64-linux-gnu",
                              "-load=" + app::helperPath("split-after-calls.so"),
                              "-stop-after=split-after-calls"};
  const QJsonValue finding = cglensJson(QStringList{"check"} + arguments, 1)["findings"][0];
  CHECK(finding["rule"] == "phi");
  const QJsonValue step =
      cglensJson(QStringList{"steps"} + arguments)["steps"][finding["step"].toInt()];
  CHECK(step["kind"] == "edge.transfer");
  CHECK(step["sighting"] == "seen");
  CHECK(step["callers"][0] == "SplitAfterCalls::split");
}

TEST_CASE("a plugin or a recorder that is none gets a message that names it") {
  const QString path = example("spill-across-call-x86.ll");
  for (const QStringList &words :
       {QStringList{"--", "-load=" + path}, QStringList{"--recorder", "/bin/false"}}) {
    const Result result = cglens(QStringList{"check", path} + words);
    CHECK(result.status == 2);
    CHECK(result.err.contains(words.last().section('=', -1)));
  }
}

TEST_CASE("a breakpoint stops where its thing changes") {
  const auto stops = [](const char *name, const QString &breakpoint) {
    return column(cglensJson({"steps", example(name), "--break", breakpoint})["steps"], "kind");
  };
  CHECK(stops("inserter-select-diamond-sparc.ll", "pass=finalize-isel") ==
        QStringList{"block.create"});
  CHECK(stops("inserter-select-diamond-sparc.ll", "kind=edge.transfer").contains("edge.transfer"));
  CHECK(stops("inserter-select-diamond-sparc.ll", "block=bb.4").mid(0, 3) ==
        QStringList{"block.create", "block.split", "edge.transfer"});
  CHECK(stops("spill-across-call-x86.ll", "opcode=MOVSDmr").value(0) == "reg.fold");
  CHECK(stops("spill-after-eviction-x86.ll", "register=%6").contains("reg.evict"));
  CHECK(stops("dbg-range-register-clobber.c", "variable=val*").contains("sched.dbg-value"));
  CHECK(cglens({"steps", example("spill-across-call-x86.ll"), "--break", "colour=red"}).status ==
        2);
}

} // namespace cglens::test
