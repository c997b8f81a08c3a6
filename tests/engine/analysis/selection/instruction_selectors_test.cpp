// The steps of GlobalISel and FastISel.
#include "tests/support/tools.h"

#include "engine/replay/ledger.h"
#include "views/thing.h"

namespace cglens::test {
namespace {

QJsonArray stepsOf(const QString &kind, const QString &path, const QStringList &flags = {}) {
  return cglensJson(QStringList{"steps", path, "--kind", kind, "--"} + flags)["steps"].toArray();
}

QJsonObject stepOn(const QJsonArray &steps, const QString &opcode) {
  for (const QJsonValue step : steps)
    if (step["instruction"].toString().contains(opcode))
      return step.toObject();
  FAIL("no step is on " << opcode.toStdString());
  return {};
}

QString bySeven() {
  return writeFile("seven.ll", "define i32 @f(i32 %x) {\n  %r = udiv i32 %x, 7\n  ret i32 %r\n}\n");
}

} // namespace

TEST_CASE("a division by seven is combined into a high multiply, which is lowered") {
  const QString path = input("selection/gisel-udiv-aarch64.c");
  const QJsonObject combine = stepOn(stepsOf("gisel.combine", path), "G_UDIV");
  CHECK(combine["pass"] == "aarch64-prelegalizer-combiner");
  CHECK(combine["rule"].toString().contains("UDivOrURemByConst"));
  CHECK(combine["summary"].toString().contains(QRegularExpression("G_LSHR.*G_UMULH")));
  const QJsonObject lower = stepOn(stepsOf("gisel.legalize", path), "G_UMULH");
  CHECK(lower["action"] == "lower");
  CHECK(column(lower["from_types"]) == QStringList{"s32"});
}

TEST_CASE("a combine's number is the one by which llc turns it off") {
  const QStringList flags{"-mtriple=aarch64", "-global-isel"};
  const int number =
      stepOn(stepsOf("gisel.combine", bySeven(), flags), "G_UDIV")["rule_number"].toInt();
  const auto keepsDivision = [&](int rule) {
    return run("llc-22",
               flags +
                   QStringList{bySeven(), "-o", "-", "-stop-after=aarch64-prelegalizer-combiner",
                               QString("-aarch64prelegalizercombiner-disable-rule=%1").arg(rule)})
        .out.contains("G_UDIV");
  };
  CHECK(keepsDivision(number));
  CHECK(!keepsDivision(number - 1));
  CHECK(!keepsDivision(number + 1));
}

TEST_CASE("a choice of banks has the mappings that were weighed, and the copy that repairs it") {
  const QString path = writeFile("banks.ll", R"(define i64 @f(<2 x i32> %v, i64 %n) {
  %bits = bitcast <2 x i32> %v to i64
  %r = or i64 %bits, %n
  %real = uitofp i64 %r to double
  %back = bitcast double %real to i64
  %sum = add i64 %back, %n
  ret i64 %sum
}
)");
  const QStringList flags{"-mtriple=aarch64", "-global-isel"};
  const QJsonArray fast = stepsOf("gisel.bank", path, flags);
  CHECK(stepOn(fast, "G_OR")["mappings"].toArray().size() == 1);
  CHECK(stepOn(fast, "G_ADD")["summary"].toString().contains("repaired with COPY"));
  const QJsonArray mappings =
      stepOn(stepsOf("gisel.bank", path, flags + QStringList{"-regbankselect-greedy"}),
             "G_OR")["mappings"]
          .toArray();
  REQUIRE(mappings.size() > 1);
  const auto cheapest = std::min_element(mappings.begin(), mappings.end(),
                                         [](const QJsonValue &a, const QJsonValue &b) {
                                           return a["total"].toDouble() < b["total"].toDouble();
                                         });
  CHECK(cheapest->toObject()["chosen"].toBool());
}

TEST_CASE("GlobalISel's failure is at its instruction, and its fallback has llc's reason") {
  const QString path = input("faults/gisel-cannot-legalize.ll");
  const QJsonValue crash = cglensJson({"steps", path, "--kind", "crash"}, 3)["steps"][0];
  CHECK(crash["instruction"].toString().contains(QRegularExpression(R"(\(s256\) = G_ZEXTLOAD)")));
  CHECK(column(crash["details"], "value").join(' ').contains("load i192"));

  const QStringList flags{"-mtriple=aarch64", "-O0"};
  const QJsonArray steps = cglensJson(QStringList{"steps", path, "--"} + flags)["steps"].toArray();
  const QStringList kinds = column(steps, "kind");
  const qsizetype fallback = kinds.indexOf("gisel.fallback");
  REQUIRE(fallback > 0);
  CHECK(kinds.indexOf("gisel.legalize") < fallback);
  CHECK(kinds.indexOf("dag.phase") > fallback);
  CHECK(run("llc-22", flags + QStringList{path, "-o", "-", "-pass-remarks-missed=gisel"})
            .err.contains(steps[fallback]["reason"].toString() + ": %"));
}

TEST_CASE("nearly all that GlobalISel adds or erases is seen before its pass ends") {
  const QString cpu = GENERATE("-aarch64", "-riscv64", "gpu");
  std::size_t edits = 0;
  std::size_t late = 0;
  for (const auto &timeline :
       timelines(record(cpu == "gpu" ? gpuKernel() : realCode("stb_image" + cpu),
                        {"-global-isel", "-global-isel-abort=0"}))) {
    std::set<trace::PassId> passes;
    for (const trace::Step &step : timeline->function().steps)
      if (step.is(trace::Family::Gisel))
        passes.insert(step.pass);
    for (const auto &life : timeline->derived<replay::Ledger>().instructions())
      for (const replay::StepIndex index : {life.created(), life.erased.value_or(0)})
        if (const trace::Step &step = (*timeline)[index]; passes.contains(step.pass)) {
          ++edits;
          late += step.depth == 0 || step.sighting == trace::Sighting::AtPassEnd ? 1 : 0;
        }
  }
  INFO(cpu.toStdString() << ": " << late << " of " << edits);
  CHECK(edits > 500);
  CHECK(late * 50 < edits);
}

TEST_CASE("FastISel hands over to the DAG just where llc says that it missed") {
  const QString triple =
      GENERATE("x86_64", "i686", "armv7-linux-gnueabihf", "powerpc64le", "aarch64");
  const QStringList flags{"-mtriple=" + triple, "-O0", "-global-isel=false", "-fast-isel"};
  const QString path = input("selection/illegal-types.ll");
  const qsizetype missed =
      run("llc-22", flags + QStringList{path, "-o", "-", "-pass-remarks-missed=sdagisel"})
          .err.count("remark: ");
  CHECK(missed > 0);
  CHECK(stepsOf("fastisel.handover", path, flags).size() == missed);
}

TEST_CASE("the causes of an instruction of the assembly reach its rule under each selector") {
  const auto [flags, opcode, rule] =
      GENERATE(std::tuple{"-mtriple=aarch64", "UMADDLrrr", "BuildUDIV"},
               std::tuple{"-mtriple=aarch64 -global-isel", "UMADDLrrr", "applyUDivOrURemByConst"},
               std::tuple{"-mtriple=x86_64 -O0", "DIV32r", "X86FastISel::"});
  const QStringList causes = column(
      cglensJson(QStringList{"why", bySeven(), "--instruction", QString("bb.0:") + opcode, "--"} +
                 QString(flags).split(' '))["causes"],
      "summary");
  INFO(causes.join('\n').toStdString());
  CHECK(causes.join('\n').contains(rule));
}

} // namespace cglens::test
