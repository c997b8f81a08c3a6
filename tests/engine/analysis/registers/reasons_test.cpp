// The reasons that are given for spills, evictions, splits and copies, on inputs that force each.
#include "tests/support/tools.h"

namespace cglens::test {
namespace {

const QStringList X86{"--target=x86_64-linux-gnu", "-O2", "-g"};

QJsonArray stepsOf(const QString &path, const QString &kind, const QStringList &flags) {
  return cglensJson(QStringList{"steps", path, "--kind", kind, "--"} + flags)["steps"].toArray();
}

qsizetype countOf(const QJsonValue &step, const QString &obstacle) {
  return column(step["candidates"], "obstacle").count(obstacle);
}

/// The causes of the first emitted instruction that matches.
QStringList whyIs(const QString &pattern, const QString &path, const QStringList &flags) {
  const QJsonValue view =
      cglensJson(QStringList{"show", path, "--at", "end", "--view", "assembly", "--"} + flags);
  for (const QJsonValue line : view["lines"].toArray())
    if (line["text"].toString().contains(QRegularExpression(pattern)))
      return column(cglensJson(QStringList{"why", path, "--instruction",
                                           QString::number(line["instruction_id"].toInt()), "--"} +
                               flags)["causes"],
                    "summary");
  FAIL("no such instruction");
  return {};
}

} // namespace

// The x86-64 convention has six callee-saved registers, and nine others that can be allocated.
TEST_CASE("a spill across a call says what held each register, and the weights that decided") {
  const QJsonArray spills = stepsOf(input("spill-across-call.c"), "reg.spill", X86);
  REQUIRE(spills.size() == 2);
  for (const QJsonValue spill : spills) {
    CHECK(countOf(spill, "call") == 9);
    CHECK(countOf(spill, "range") == 6);
    for (const QJsonValue candidate : spill["candidates"].toArray())
      for (const QJsonValue weight : candidate["weights"].toArray())
        CHECK(weight.toDouble() > spill["weight"].toDouble());
    CHECK(spill["summary"].toString().contains("9 are clobbered by the call to g, and 6 are held"));
    CHECK(column(spill["not_rematerialised"], "cause") == QStringList{"opcode"});
  }
  CHECK(column(spills[0]["turn"]["variables"]) == QStringList{"i"});

  const QJsonValue view = cglensJson(QStringList{"show", input("spill-across-call.c"), "--at",
                                                 "reg.spill", "--view", "registers", "--"} +
                                     X86);
  CHECK(view["weighing"]["terms_agree"].toBool());
  CHECK(column(view["weighing"]["terms"], "value") == QStringList{"1", "1"}); // A def and a use.
}

TEST_CASE("the spills of a hot loop are counted as the allocator's remark has them, and ranked") {
  const QString path = input("spill-hot-loop-aarch64.c");
  const QJsonValue view = cglensJson({"show", path, "--at", "end", "--view", "registers"});
  CHECK(view["allocators"][0]["spills"].toInt() == 26);
  CHECK(view["allocators"][0]["reloads"].toInt() == 28);
  CHECK(view["allocators"][0]["in_loops"]["reloads"].toInt() == 26);
  const QJsonArray ranking = view["ranking"].toArray();
  const QString emitted = run("clang-22", runFlags(path) + QStringList{path, "-o", "-"}).out;
  CHECK(column(ranking, "kind").count("reload") == emitted.count("Reload"));
  CHECK(column(ranking, "kind").count("spill") == emitted.count("Spill"));
  CHECK(ranking[0]["kind"].toString() == "reload");
  CHECK(ranking[0]["names"][0].toString().startsWith('k'));
  CHECK(std::ranges::is_sorted(ranking, std::greater(),
                               [](const QJsonValue &one) { return one["frequency"].toDouble(); }));
}

TEST_CASE("on real code each kind of split and ruling is met, and a heavier range goes only for a "
          "reason") {
  const QJsonArray steps =
      cglensJson({"steps", realCode("stb_vorbis"), "--kind", "reg.evict", "--kind", "reg.split",
                  "--kind", "reg.hoist", "--", "-O2"})["steps"]
          .toArray();
  int heavier = 0;
  for (const QJsonValue step : steps)
    if (step["kind"].toString() == "reg.evict" && step["turn"]["weight"].isDouble() &&
        step["weight"].toDouble(1e30) > step["turn"]["weight"].toDouble()) {
      ++heavier;
      CHECK(step["summary"].toString().contains("is the hint of " + step["by"].toString()));
    }
  CHECK(heavier > 0);
  CHECK(column(steps, "kind").contains("reg.hoist"));
  for (const char *kind : {"region", "hint", "block", "local"})
    CHECK(column(steps, "split").contains(kind));
}

TEST_CASE("a copy that survives says what called for it, and what kept its two sides apart") {
  const QString tied =
      writeFile("tied.c", "int both(int a, int b) { return (a ^ b) * (a - 3 * b) + a; }\n");
  const QString causes = whyIs(R"(movl\s+%e[ds]i, %e)", tied, X86).join('\n');
  CHECK(causes.contains("XOR32rr is a two-address instruction"));
  CHECK(causes.contains("they interfere"));

  const QString across =
      writeFile("across.c", "int g(void);\nint keep(int a) { return g() + a; }\n");
  CHECK(whyIs(R"(movl\s+%edi, %ebx)", across, X86)
            .join('\n')
            .contains(
                "gets $ebx, and its other side is in $edi. That is clobbered by the call to g."));
}

// The asm has four inputs, and leaves only esi, edi and ebp of i386's seven registers.
TEST_CASE("when registers run out, the step names the instruction and what held each one") {
  const QString level = GENERATE("-O2", "-O0");
  const QJsonValue step =
      cglensJson({"steps", input("faults/asm-needs-registers.c"), "--kind", "reg.exhaust", "--",
                  "-m32", "-fno-pic", "-fomit-frame-pointer", level},
                 3)["steps"][0];
  CHECK(step["instruction"].toString().contains("INLINEASM"));
  QStringList fixed;
  QStringList held;
  for (const QJsonValue one : step["candidates"].toArray())
    (one["obstacle"].toString() == "fixed" ? fixed : held) << one["physical"].toString();
  fixed.sort();
  held.sort();
  CHECK(fixed == QStringList{"$eax", "$ebx", "$ecx", "$edx"});
  CHECK(held == QStringList{"$ebp", "$edi", "$esi"});
}

TEST_CASE("the fast allocator's assignments, spills and reloads are steps") {
  const QString source =
      writeFile("fast.c", "int g(int);\nvoid h(void);\n"
                          "int f(int a) { return g(a) * (h(), a) + (a ? g(2) : 3); }\n");
  const QStringList flags{
      "--target=" + QString(GENERATE("x86_64-linux-gnu", "aarch64-linux-gnu", "riscv32")), "-O0"};
  const QJsonArray steps = stepsOf(source, "reg", flags);
  const QString mir = run("clang-22", flags + QStringList{"-S", source, "-o", "-", "-mllvm",
                                                          "-stop-before=prologepilog"})
                          .out;
  const auto count = [&](const QString &pattern) { return mir.count(QRegularExpression(pattern)); };
  CHECK(column(steps, "kind").count("reg.spill") == count(R"(into %stack\.\d+\))"));
  CHECK(column(steps, "kind").count("reg.reload") == count(R"(from %stack\.\d+\))"));
  CHECK(column(steps, "kind").count("reg.assign") > 8);
  CHECK(column(steps, "cause").contains("call"));
  CHECK(column(steps, "cause").contains("block-border"));
}

} // namespace cglens::test
