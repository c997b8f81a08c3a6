// The rules, legalisations and matches of a SelectionDAG.
#include "engine/analysis/selection/rules.h"

#include "tests/support/tools.h"

namespace cglens::test {
namespace {

QJsonArray rewritesOf(const QString &path, const QStringList &more = {}) {
  return cglensJson(QStringList{"steps", path, "--kind", "dag.rewrite"} + more)["steps"].toArray();
}

QJsonObject firstWith(const QJsonArray &steps, const QString &key, const QString &start) {
  for (const QJsonValue step : steps)
    if (step[key].toString().startsWith(start))
      return step.toObject();
  FAIL("no step's " << key.toStdString() << " starts with " << start.toStdString());
  return {};
}

QString division() {
  return writeFile("division.ll",
                   "define i32 @f(i32 %x) {\n  %r = udiv i32 %x, 16\n  ret i32 %r\n}\n");
}

} // namespace

TEST_CASE("a combine names its rule, and reads as an expression before and after") {
  const QString triple = GENERATE("x86_64", "aarch64", "riscv32", "thumbv7m", "amdgcn");
  const QStringList flags{"--", "-mtriple=" + triple};
  const QJsonObject step = firstWith(rewritesOf(division(), flags), "before", "(udiv");
  CHECK(step["rule"].toString().startsWith("DAGCombiner::visitUDIV"));
  CHECK(QString(cglens(QStringList{"steps", division()} + flags).out)
            .contains(QRegularExpression(R"(visitUDIV.*\(udiv (t\d+), 16\) → \(srl \1, 4\))")));
  const QJsonValue stops =
      cglensJson(QStringList{"steps", division(), "--break", "rule=*visitUDIV*"} + flags)["steps"];
  CHECK(column(stops, "index") == QStringList{step["index"].toVariant().toString()});
}

TEST_CASE("a mask that changes nothing is put down to the function that saw so") {
  const QString path = writeFile("mask.ll", R"(define void @f(i32 %x, ptr %p) {
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %yes, label %no
yes:
  store i32 1, ptr %p
  ret void
no:
  ret void
}
)");
  const QJsonObject step = firstWith(rewritesOf(path, {"--", "-mtriple=x86_64"}), "before", "(and");
  CHECK(step["rule"] == "TargetLowering::SimplifyDemandedBits");
  CHECK(step["rule_inferred"] == false);
}

TEST_CASE("the two sides of a rewrite differ, be it only in a type") {
  const QString triple = GENERATE("x86_64", "aarch64", "riscv32");
  for (const QJsonValue step :
       rewritesOf(input("selection/small-operands.ll"), {"--", "-mtriple=" + triple}))
    CHECK(step["before"] != step["after"]);
}

TEST_CASE("the expansion of a wide multiply is a step, with its action and its types") {
  const QJsonObject step = firstWith(rewritesOf(input("selection/illegal-types.ll"),
                                                {"--function", "product", "--", "-mtriple=x86_64"}),
                                     "before", "(mul");
  CHECK(step["action"] == "expand");
  CHECK(column(step["from_types"]) == QStringList{"i128"});
  CHECK(column(step["to_types"]) == QStringList{"i64"});
  CHECK(step["part_ids"].toArray().size() == 2);
}

TEST_CASE("each way to legalise a type is named, and each library call is one that llc makes") {
  const QString path = input("selection/illegal-types.ll");
  const QJsonArray soft = rewritesOf(path);
  QStringList actions =
      column(soft, "action") + column(rewritesOf(path, {"--", "-mtriple=x86_64"}), "action");
  for (const char *action :
       {"promote", "expand", "split", "widen", "scalarize", "soften", "custom", "libcall"})
    CHECK(actions.contains(action));

  std::set<QString> called;
  for (const auto &call :
       QRegularExpression(R"((?:call|tail)\s+(\w+))")
           .globalMatch(run("llc-22", {"-mtriple=riscv32", path, "-o", "-"}).out))
    called.insert(call.captured(1));
  std::set<QString> named;
  for (const QJsonValue step : soft)
    if (step["callee"].isString())
      named.insert(step["callee"].toString());
  CHECK(called.size() > 4);
  CHECK(named == called);
}

TEST_CASE("one load covers its address, and one LEA a shift and an add") {
  const QJsonArray steps =
      rewritesOf(input("selection/tile-lea-x86.c"), {"--", "--target=x86_64-linux-gnu", "-O2"});
  const QJsonObject load = firstWith(steps, "after", "(MOV64rm");
  CHECK(load["agent"] == "table");
  CHECK(load["before"].toString().contains(
      QRegularExpression(R"(^\(load.*\(add \(add t\d+, \(shl t\d+, 3\)\), 24\))")));
  CHECK(load["covered_ids"].toArray().size() == 4);
  const QJsonObject lea = firstWith(steps, "after", "(LEA64r");
  CHECK(lea["before"].toString().contains(QRegularExpression(R"(^\(add .*\(shl t\d+, 2\))")));
  CHECK(column(load["checks"], "calls").contains("selectAddr"));
  CHECK(column(lea["checks"], "passed").contains("false"));
}

TEST_CASE("a division that the target's own code selects is not put down to the table") {
  const QString path = writeFile(
      "own.ll", "define i32 @f(i32 %x, i32 %y) {\n  %r = udiv i32 %x, %y\n  ret i32 %r\n}\n");
  CHECK(firstWith(rewritesOf(path, {"--", "-mtriple=x86_64"}), "before", "(udivrem")["agent"] ==
        "target");
  CHECK(firstWith(rewritesOf(path, {"--", "-mtriple=aarch64"}), "before", "(udiv")["agent"] ==
        "table");
}

TEST_CASE("each time that the combiner leaves a node, its uses, flags and legality are listed") {
  const QString path = writeFile("twice.ll", R"(define i32 @f(i32 %x, i32 %y, ptr %p) {
  %sum = add nsw i32 %x, %y
  store i32 %sum, ptr %p
  %r = xor i32 %sum, %x
  ret i32 %r
}
)");
  const QStringList flags{"--at", "dag.phase", "--", "-mtriple=aarch64"};
  const QJsonObject add =
      firstWith(cglensJson(QStringList{"show", path, "--view", "dag"} + flags)["nodes"].toArray(),
                "opcode", "add");
  const QJsonArray visits =
      cglensJson(QStringList{"why", path, "--node", add["name"].toString()} + flags)["visits"]
          .toArray();
  REQUIRE(visits.size() >= 2);
  CHECK(visits.first()["round"] == "before legalisation");
  CHECK(visits.last()["round"] == "after legalising operations");
  for (const QJsonValue visit : visits) {
    CHECK(visit["uses"] == 2);
    CHECK(column(visit["flags"]) == QStringList{"nsw"});
    CHECK(visit["legality"] == "legal");
  }
  checkRefused(QStringList{"why", path, "--node", "9999"} + flags, {"no node"});
}

TEST_CASE("nearly every rewrite of real code has a rule, and every legalisation its action") {
  const QString cpu = GENERATE("", "-aarch64", "-riscv64");
  std::size_t rewrites = 0;
  std::size_t ruled = 0;
  std::size_t unknown = 0;
  for (const auto &timeline : timelines(record(realCode("stb_image" + cpu))))
    for (replay::StepIndex index = 0; index < timeline->size(); ++index) {
      const auto *rewrite = (*timeline)[index].as<trace::event::DagRewrite>();
      if (rewrite == nullptr || rewrite->agent >= trace::Agent::Table)
        continue;
      ++rewrites;
      const std::string rule = analysis::ruleOf(*timeline, index).name;
      ruled += !rule.empty() && !analysis::isDispatcher(rule) ? 1 : 0;
      const auto how = analysis::legalizationOf(*timeline, index);
      unknown += how && how->action == trace::Action::Unknown ? 1 : 0;
    }
  INFO(cpu.toStdString() << ": " << ruled << " of " << rewrites);
  CHECK(rewrites > 5000);
  CHECK(ruled * 100 >= rewrites * 95);
  CHECK(unknown == 0);
}

TEST_CASE("both rules of a combine that goes round in a circle are named") {
  const QString summary = cglensJson({"steps", input("faults/combine-loop.ll"), "--kind", "crash"},
                                     3)["steps"][0]["summary"]
                              .toString();
  CHECK(summary.contains("performSETCCCombine"));
  CHECK(summary.contains("SIGN_EXTEND_INREG"));
}

TEST_CASE("a node that LLVM gives up on is named, with its IR and no address") {
  const auto [file, node, ir] =
      GENERATE(std::tuple{"cannot-select-jump-table.ll", "i32,ch = load", "switch i32 %k"},
               std::tuple{"cannot-split-operand.ll", "find_last_active", "extract.last.active"});
  const QJsonValue crash =
      cglensJson({"steps", input(QString("faults/") + file), "--kind", "crash"}, 3)["steps"][0];
  const QString details = column(crash["details"], "value").join('\n');
  CHECK(crash["node_id"].isDouble());
  CHECK(details.contains(node));
  CHECK(details.contains(ir));
  CHECK(!crash["message"].toString().contains("0x"));
}

} // namespace cglens::test
