// Comparing two runs, reproducers, and a second LLVM.
#include "tests/support/tools.h"

#include "app/helpers/files.h"

namespace cglens::test {
namespace {

QString recorderOf19() { return qEnvironmentVariable("CGLENS_RECORDER"); }

/// What an llc prints after a pass.
QString dumpAfter(const QString &llc, const QString &path, const QString &pass) {
  return run(llc, runFlags(path) + QStringList{path, "-print-after=" + pass, "-o", scratch("out")})
      .err.section("\nbb.0", 1);
}

} // namespace

TEST_CASE("two recordings of one input have no difference") {
  for (const QString &path :
       {realCode("stb_truetype"), example("inserter-waterfall-loop-amdgpu.ll")})
    CHECK(cglensJson({"diff", path, path})["first"].isNull());
}

TEST_CASE("other names, and a pass that changes nothing, are no difference") {
  const QString path = example("critical-edge-machine-sink-x86.ll");
  const QString stripped = scratch("stripped.ll");
  REQUIRE(run("opt-22", {"-passes=strip", "-S", path, "-o", stripped}).status == 0);
  CHECK(
      cglensJson({"diff", path, stripped, "--flags-b=-verify-machineinstrs -disable-early-taildup",
                  "--", "-mtriple=x86_64-linux-gnu"})["first"]
          .isNull());
}

TEST_CASE("diff goes to the first step at which two flags part") {
  const QString path = example("critical-edge-machine-sink-x86.ll");
  const QJsonValue answer =
      cglensJson({"diff", path, path, "--all", "--flags-b=-disable-machine-sink", "--",
                  "-mtriple=x86_64-linux-gnu"},
                 1);
  CHECK(answer["first"]["pass"] == "machine-sink");
  CHECK(cglensJson({"steps", path})["steps"][answer["first"]["step_a"].toInt()]["kind"] ==
        "block.create");
  CHECK(answer["differences"].toArray().size() > 1);
}

TEST_CASE("with debug instructions ignored, diff finds where -g changed the code") {
  const QString path = input("victim.c");
  const QStringList pair{"diff", path, path, "--flags-b=-g"};
  CHECK(cglensJson(pair + QStringList{"--", "-O2"}, 1)["first"]["step_a"] == 0);
  CHECK(cglensJson(pair + QStringList{"--ignore-debug", "--", "-O2"})["first"].isNull());

  for (const char *debug : {"-g0", "-g"})
    REQUIRE(run("clang-22", {"--target=aarch64-linux-gnu", "-O2", debug, "-S", "-emit-llvm", path,
                             "-o", scratch(QString("v%1.ll").arg(debug))})
                .status == 0);
  // This pass overwrites the register of a variable, which it knows of only with -g.
  const QJsonValue first =
      cglensJson({"diff", scratch("v-g0.ll"), scratch("v-g.ll"), "--ignore-debug", "--",
                  loadFlag("loss_planter"), "-plant=clobber", "-plant-after=prologepilog",
                  "-plant-variable=count"},
                 1)["first"];
  CHECK(first["pass"] == "planter");
}

TEST_CASE("a reproducer runs its pass in llc") {
  const auto [name, pass, suffix, result] =
      GENERATE(table<const char *, const char *, const char *, const char *>({
          {"taildup-post-ra-return-x86.ll", "tailduplication", "mir", "MOV16mi"},
          {"spill-across-call-x86.ll", "greedy,1", "mir", "MOVSDmr"},
          {"ir-split-block-expand-memcmp.ll", "expand-memcmp", "ll", "res_block"},
          {"mir-run-one-pass-riscv.mir", "tailduplication", "mir", "PseudoRET"},
      }));
  INFO(name);
  const QString saved = scratch(QString("saved.") + suffix);
  REQUIRE(cglens({"reproduce", example(name), "--before", pass, "-o", saved}).err == "");
  CHECK(run("llc-22", runFlags(saved) << saved).out.count(result) > readFile(saved).count(result));
}

TEST_CASE("where LLVM cannot resume, the nearest boundary is offered") {
  const QStringList arguments{"reproduce", example("spill-after-eviction-x86.ll"),
                              "--before",  "virtregrewriter",
                              "-o",        scratch("nearest.mir")};
  const Result refused = cglens(arguments);
  CHECK(refused.status == 2);
  CHECK(refused.err.contains("The nearest boundary that works is before greedy,1"));
  CHECK(cglens(arguments + QStringList{"--nearest"}).status == 0);
  CHECK(run("llc-22", runFlags(scratch("nearest.mir")) << scratch("nearest.mir"))
            .out.contains("$ebx = "));
}

TEST_CASE("a reproducer of a crash crashes, and one from a saved trace loads no plugin") {
  const QString saved = scratch("crash.ll");
  cglens({"reproduce", example("crash-segfault-fast-scheduler-x86.ll"), "--before", "x86-isel",
          "-o", saved});
  CHECK(run("llc-22", runFlags(saved) << saved).status == -1);

  record(example("taildup-post-ra-return-x86.ll"),
         {"-mtriple=x86_64-linux-gnu", loadFlag("fault_planter")});
  CHECK(cglens({"reproduce", scratch("recorded.cgtrace"), "--before", "tailduplication", "-o",
                scratch("plain.mir")})
            .status == 0);
  CHECK(!readFile(scratch("plain.mir")).contains("-load"));
}

TEST_CASE("a recorder for LLVM 19 follows a variable", "[.llvm-19]") {
  const QJsonValue variables =
      cglensJson({"show", example("dbg-range-register-clobber.c"), "--recorder", recorderOf19(),
                  "--at", "end", "--view", "variables"})["variables"];
  CHECK(variables[0]["ranges"][0]["end_reason"] == "call-clobber");
}

TEST_CASE("an edit whose probe is off in LLVM 19 still shows", "[.llvm-19]") {
  const QJsonValue steps =
      cglensJson({"steps", example("ir-split-block-expand-memcmp.ll"), "--recorder", recorderOf19(),
                  "--kind", "edge.add"})["steps"];
  CHECK(column(steps, "summary").filter("loadbb1 gains the successor res_block").size() == 1);
}

TEST_CASE("the first difference between LLVM 19 and 22 is one that their dumps confirm",
          "[.llvm-19]") {
  const QString path = example("llsc-cmpxchg-loop-riscv.ll");
  const QJsonValue first =
      cglensJson({"diff", path, path, "--recorder-a", recorderOf19()}, 1)["first"];
  CHECK(first["pass"] == "postrapseudos");
  CHECK(dumpAfter("llc-19", path, "prologepilog").contains("COPY"));
  CHECK(dumpAfter("llc-19", path, "prologepilog") == dumpAfter("llc-22", path, "prologepilog"));
  CHECK(dumpAfter("llc-19", path, "postrapseudos")
            .contains(first["summary"].toString().section('\'', 1, 1)));
  CHECK(dumpAfter("llc-22", path, "postrapseudos")
            .contains(first["summary"].toString().section('\'', 3, 3)));
  CHECK(dumpAfter("llc-19", path, "postrapseudos") != dumpAfter("llc-22", path, "postrapseudos"));

  // One of its passes has another name in each.
  const QString same = example("spill-across-call-x86.ll");
  CHECK(cglensJson({"diff", same, same, "--recorder-a", recorderOf19()})["first"].isNull());
}

} // namespace cglens::test
