// Which step lost a variable.
#include "tests/support/tools.h"

#include "engine/analysis/variables/coverage.h"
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

} // namespace cglens::test
