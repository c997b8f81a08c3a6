// Which step lost a variable.
#include "tests/support/tools.h"

#include "engine/analysis/variables/coverage.h"
#include "engine/analysis/variables/value_binder.h"
#include "engine/replay/navigation.h"
#include "views/thing.h"

namespace cglens::test {
namespace {

QJsonValue blame(const QString &path, const QString &variable, const QStringList &flags = {}) {
  return cglensJson(QStringList{"blame", path, "--variable", variable, "--"} + flags);
}

QString summaryOfStep(const QString &path, const QJsonValue &loss) {
  return cglensJson({"steps", path})["steps"][loss["step"].toInt()]["summary"].toString();
}

struct Plant {
  const char *pass;
  QStringList ways;
};

} // namespace

TEST_CASE("blame names selection for a load that it folds") {
  const QString path = example("dbg-dropped-by-isel-load-fold.c");
  const QJsonValue losses = blame(path, "loaded")["losses"];
  CHECK(column(losses, "pass") == QStringList{"x86-isel"});
  CHECK(losses[0]["summary"].toString().contains("load, is folded into IMUL32rm"));
  CHECK(summaryOfStep(path, losses[0]).contains("IMUL32rm"));
}

TEST_CASE("blame names the combiner, and not the pass that writes $noreg") {
  const QString path = example("dbg-dropped-by-machine-combiner.c");
  const QJsonValue losses = blame(path, "product")["losses"];
  CHECK(column(losses, "pass") == QStringList{"machine-combiner"});
  CHECK(losses[0]["how"] == "folded");
  CHECK(!column(blame(path, "product",
                      runFlags(path) << "-mllvm" << "-aarch64-enable-mcr=false")["losses"],
                "pass")
             .contains("machine-combiner"));
}

TEST_CASE("blame names the step that let a register be overwritten") {
  const QString path = example("dbg-range-register-clobber.c");
  const QJsonValue loss = blame(path, "value")["losses"][0];
  CHECK(loss["how"] == "register-reused");
  CHECK(loss["summary"].toString().contains("the call to consume overwrites"));
  CHECK(loss["pass"] == "greedy");
}

TEST_CASE("blame says when a variable was gone in the input, or there is no debug info") {
  const QString path =
      writeFile("gone.c", "int f(int *p) {\n  int unused = *p * 3;\n  return 1;\n}\n");
  const QJsonValue losses = blame(path, "unused", {"-O2", "-g"})["losses"];
  CHECK(column(losses, "step") == QStringList{"0"});
  CHECK(losses[0]["summary"].toString().contains("already gone in the input"));

  const Result plain = cglens({"blame", path, "--variable", "unused", "--", "-O2"});
  CHECK(plain.status == 2);
  CHECK(plain.err.contains("Add -g"));
  CHECK(cglens({"blame", path, "--variable", "unsued", "--", "-O2", "-g"})
            .err.contains("nearest: unused"));
}

TEST_CASE("what is covered and what is lost never exceed the scope") {
  for (const auto &timeline : timelines(record(realCode("stb_truetype"))))
    for (const analysis::Covered &variable : timeline->derived<analysis::Coverage>().variables) {
      REQUIRE(variable.covered + variable.lost() <= variable.scope + 1e-6);
      REQUIRE(std::ranges::is_sorted(variable.losses, {}, &analysis::Loss::step));
    }
}

TEST_CASE("blame names a pass that plants a loss, wherever it stands") {
  const QString library = GENERATE("stb_truetype", "stb_truetype-aarch64");
  const QStringList inSsa{"delete", "undefine", "replace", "hoist"};
  const QStringList allocated{"delete", "undefine", "clobber"};
  const std::vector<Plant> places{
      {"unreachableblockelim", {}},  {"consthoist", {}},           {"codegenprepare", {}},
      {"finalize-isel", inSsa},      {"opt-phis", inSsa},          {"machine-cse", inSsa},
      {"peephole-opt", inSsa},       {"detect-dead-lanes", inSsa}, {"virtregrewriter", allocated},
      {"prologepilog", allocated},   {"branch-folder", allocated}, {"block-placement", allocated},
      {"livedebugvalues", allocated}};
  std::mt19937 random(qEnvironmentVariableIntValue("CGLENS_SEED"));
  std::set<QString> tried;
  int planted = 0;
  for (const QString function : {"stbtt_FindGlyphIndex", "stbtt_GetGlyphBitmapBoxSubpixel",
                                 "stbtt_PackFontRangesPackRects", "stbtt_BakeFontBitmap"}) {
    const QString ir = scratch("victim.ll");
    REQUIRE(
        run("llvm-extract-22", {"--func=" + function, "-S", realCode(library), "-o", ir}).status ==
        0);
    const auto clean = timelineOf(ir);
    const std::vector<trace::Variable> &variables = clean->function().variables;
    for (int round = 0; round < 40; ++round) {
      const std::size_t index = random() % variables.size();
      const Plant &place = places[random() % places.size()];
      const QStringList ways =
          place.ways.isEmpty() ? QStringList{"delete", "undefine"} : place.ways;
      const QString &way = ways[static_cast<qsizetype>(random()) % ways.size()];
      const analysis::Covered &before = clean->derived<analysis::Coverage>().variables[index];
      if (before.covered == 0)
        continue;
      const std::string planter = place.ways.isEmpty() ? "ir-planter" : "planter";
      const auto spoiled = timelineOf(ir, {loadFlag("loss_planter"), "-plant=" + way,
                                           QString("-plant-after=") + place.pass,
                                           "-plant-pass=" + views::qt(planter),
                                           "-plant-variable=" + views::qt(variables[index].name)});
      const analysis::Covered &after = spoiled->derived<analysis::Coverage>().variables[index];
      if (after.shareAfter(SIZE_MAX) > before.shareAfter(SIZE_MAX) - 0.02)
        continue; // It had nothing to spoil, or LLVM made good.
      std::string found;
      for (const analysis::Loss &loss : after.losses)
        found += "\n" + spoiled->pass(loss.step).name + ": " + loss.summary;
      INFO(library.toStdString() << " " << function.toStdString() << ": " << way.toStdString()
                                 << " " << variables[index].name << " after " << place.pass
                                 << found);
      CHECK_THAT(found, Catch::Contains("\n" + planter + ":"));
      tried.insert(way);
      ++planted;
    }
  }
  CHECK(planted >= 40);
  CHECK(tried.size() >= 4);
}

TEST_CASE("blame names the scheduler for code that it moves above an assignment") {
  const QString path = input("faults/hoisted-above-assignment.c");
  const QJsonValue losses = blame(path, "floor")["losses"];
  CHECK(column(losses, "pass") == QStringList{"machine-scheduler"});
  CHECK(losses[0]["how"] == "hoisted");
  CHECK(blame(path, "floor", runFlags(path) << "-mllvm" << "-enable-misched=false")["losses"]
            .toArray()
            .isEmpty());
}

TEST_CASE("no part of a parameter's scope is before it is assigned") {
  const Result whole =
      cglens({"blame", input("faults/parameter-lost-whole.c"), "--variable", "weight"});
  CHECK(whole.out.contains("It ends up with no location."));
  CHECK(!whole.out.contains("No pass lost it"));
  for (const auto &timeline : timelines(record(realCode("stb_truetype"))))
    for (std::size_t index = 0;
         const analysis::Covered &variable : timeline->derived<analysis::Coverage>().variables)
      if (timeline->function().variables[index++].argument != 0)
        REQUIRE(variable.covered + variable.lost() == Approx(variable.scope));
}

TEST_CASE(
    "blame names the pass that duplicates a DBG_PHI, and no instruction that cannot reach it") {
  const QString ir = scratch("zlib.ll");
  REQUIRE(run("llvm-extract-22", {"--func=stbi__do_zlib", "-S", realCode("stb_image"), "-o", ir})
              .status == 0);
  const QJsonValue answer = blame(ir, "zout", {"-O2"});
  const qsizetype at = column(answer["losses"], "how").indexOf("duplicated");
  REQUIRE(at >= 0);
  const QJsonValue loss = answer["losses"][at];
  CHECK(loss["pass"] == "block-placement");
  CHECK(column(answer["losses"], "summary").filter("POP64r").isEmpty());
  const auto covered = [&](const QJsonValue &of) {
    return of["variables"][column(of["variables"], "id")
                               .indexOf(loss["variable_id"].toVariant().toString())]["covered"]
        .toDouble();
  };
  CHECK(covered(answer) == 0);
  CHECK(covered(blame(ir, "zout", {"-O2", "-tail-dup-placement=0"})) > 0);
}

TEST_CASE("where a reference is taken to be, livedebugvalues finds its value too") {
  std::size_t agreed = 0;
  std::size_t differed = 0;
  for (const auto &timeline : timelines(record(realCode("stb_truetype")))) {
    const replay::StepIndex pass = replay::findStep(*timeline, "after:livedebugvalues");
    const replay::State state = timeline->stateAfter(pass);
    const analysis::LinearCode code(*timeline, state);
    const analysis::ValueBinder binder(code);
    // LLVM puts its answer straight after the reference.
    for (const analysis::Position at : code.values()) {
      if (!analysis::isReference(code[at]) || at + 1 == code.size() ||
          code[at + 1].opcode != "DBG_VALUE_LIST" || code[at].operands.size() != 3 ||
          code[at + 1].operands.size() != 3)
        continue;
      const auto holders = binder.holdersOf(code[at].operands[2], at);
      const auto theirs = analysis::registerOf(code[at + 1].operands[2]);
      if (!holders || holders->places.empty() || !theirs)
        continue;
      const bool inMemory = code[at + 1].text.find("DW_OP_deref") != std::string::npos;
      const bool same = std::ranges::any_of(holders->places, [&](const trace::Operand &place) {
        const auto ours = analysis::registerOf(place);
        return ours ? overlap(*ours, *theirs, timeline->subtarget(state)) : inMemory;
      });
      ++(same ? agreed : differed);
    }
  }
  CAPTURE(agreed, differed);
  CHECK(agreed > 1000);
  CHECK(differed * 100 < agreed);
}

} // namespace cglens::test
