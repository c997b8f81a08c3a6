// `cglens flow`, against faults whose effect is known from running the program.
#include "tests/support/planting.h"

#include "targets/findings.h"

namespace cglens::test {
namespace {

/// The changes in one pass.
std::vector<QJsonObject> changesIn(const QString &pass, const QStringList &arguments) {
  const Result result = cglens(QStringList{"flow", "--json"} + arguments);
  REQUIRE(result.status <= 1);
  std::vector<QJsonObject> found;
  bool anyWrong = false;
  for (const QJsonValue change : QJsonDocument::fromJson(result.out)["changes"].toArray()) {
    anyWrong |= change["verdict"] == "wrong";
    if (change["pass"] == pass)
      found.push_back(change.toObject());
  }
  CHECK(result.status == (anyWrong ? 1 : 0));
  return found;
}

bool anyIsWrong(const std::vector<QJsonObject> &changes) {
  return std::ranges::any_of(changes,
                             [](const QJsonObject &one) { return one["verdict"] == "wrong"; });
}

std::vector<QJsonObject> plantedInPaths(const QString &function, const QString &kind,
                                        const QStringList &options = {}) {
  return changesIn("value-planter",
                   options + QStringList{input("flow/paths.mir"), "--", loadFlag("value_planter"),
                                         "-mtriple=riscv64", "-run-pass=value-planter",
                                         "-plant=" + kind, "-plant-in=" + function});
}

void requireNothingWrong(const std::shared_ptr<trace::Reader> &trace, std::size_t &checked,
                         std::size_t &unproven) {
  for (const auto &timeline : timelines(trace)) {
    const targets::ValueChanges changes(*timeline);
    checked += changes.checked;
    for (const analysis::flow::Change &change : changes.all) {
      CAPTURE(timeline->info().name, change.step, change.summary);
      REQUIRE((change.variable || change.verdict != analysis::flow::Verdict::Wrong));
      unproven += change.variable ? 0 : 1;
    }
  }
}

} // namespace

TEST_CASE("flow finds the flags that si-wqm overwrites") {
  const std::vector<QJsonObject> changes = changesIn("si-wqm", {input("flow/flag-across-kill.ll")});
  REQUIRE(changes.size() == 1);
  CHECK(changes[0]["verdict"] == "wrong");
  CHECK(changes[0]["kind"] == "overwritten");
  CHECK(changes[0]["variable_id"].isNull());
  const auto timeline = timelineOf(input("flow/flag-across-kill.ll"));
  const auto step = static_cast<std::size_t>(changes[0]["step"].toInt());
  const replay::State state = timeline->stateAfter(step);
  const auto idOf = [](const QJsonValue &id) {
    return trace::InstructionId(static_cast<std::size_t>(id.toInt()));
  };
  CHECK(state[idOf(changes[0]["instruction_id"])].opcode == "S_CBRANCH_SCC1");
  CHECK(state[idOf(changes[0]["before"].toObject()["origins"].toArray()[0].toObject()
                       ["instruction_id"])]
            .opcode == "S_CMP_EQ_U32");
  CHECK(state[idOf(changes[0]["other_id"])].opcode == "S_ANDN2_B64");
  CHECK(!timeline->stateAfter(step - 1).has(idOf(changes[0]["other_id"])));
}

TEST_CASE("flow names the pass that plants a fault which changes the program's result") {
  const QString architecture = GENERATE("x86_64", "aarch64");
  const std::optional<QByteArray> right = outputWith(architecture, {});
  REQUIRE(right);
  for (const auto &[kind, after] : {std::pair{"operand", "machine-sink"},
                                    {"operand", "postrapseudos"},
                                    {"swap", "machine-scheduler"},
                                    {"order", "machine-sink"},
                                    {"order", "stack-slot-coloring"},
                                    {"copy", "stack-slot-coloring"},
                                    {"slot", "stack-slot-coloring"},
                                    {"flags", "postrapseudos"}}) {
    int harmful = 0;
    for (unsigned seed = 0; seed < 30 && harmful < 2; ++seed) {
      const QStringList flags = plantFlags(kind, after, seed);
      CAPTURE(architecture, kind, after, seed);
      if (outputWith(architecture, flags).value_or(*right) == *right)
        continue;
      ++harmful;
      const std::vector<QJsonObject> changes =
          changesIn("value-planter", QStringList{checksumFor(architecture), "--function", "mix",
                                                 "--preserves", "value-planter", "--"} +
                                         flags);
      REQUIRE(!changes.empty());
      // Two pointers may or may not be the same.
      CHECK((anyIsWrong(changes) || changes[0]["kind"] == "order"));
    }
    CAPTURE(architecture, kind, after);
    CHECK(harmful > 0);
  }
}

TEST_CASE(
    "a value that comes by another path is a change, and wrong in a pass that preserves values") {
  const std::vector<QJsonObject> changes = plantedInPaths("paths", "phi");
  REQUIRE(changes.size() == 1);
  CHECK(changes[0]["verdict"] == "unproven");
  CHECK(anyIsWrong(plantedInPaths("paths", "phi", {"--preserves", "value-planter"})));
  CHECK(plantedInPaths("none", "phi", {"--preserves", "value-planter"}).empty());
  checkRefused({"flow", input("flow/upper-half.ll"), "--preserves", "machine-snk"},
               {"machine-sink"});
}

TEST_CASE("accesses that overlap, or are volatile, must keep their order") {
  for (const char *function : {"overlapping", "volatiles"}) {
    const std::vector<QJsonObject> changes = plantedInPaths(function, "order");
    REQUIRE(changes.size() == 1);
    CHECK(changes[0]["kind"] == "order");
    CHECK(changes[0]["verdict"] == "wrong");
  }
}

TEST_CASE("an unused parameter's location is wrong once its register is written first") {
  const QString source =
      writeFile("unused.c", "int use(int);\nint mix(int unused) { return use(7) + 1; }\n");
  REQUIRE(run("clang-22", {"--target=x86_64-linux-gnu", "-O2", "-g", "-S", "-emit-llvm", source,
                           "-o", scratch("unused.ll")})
              .status == 0);
  const QString trace =
      recordAs("stale.cgtrace", scratch("unused.ll"), plantFlags("debug", "machine-sink", 1));
  const std::vector<QJsonObject> changes =
      changesIn("value-planter", {trace, "--preserves", "value-planter"});
  REQUIRE(changes.size() == 1);
  CHECK(changes[0]["summary"].toString().contains("unused"));
}

TEST_CASE("a stale debug value is a wrong location, and its range is marked to the end") {
  const QString architecture = GENERATE("x86_64", "aarch64");
  int named = 0;
  int marked = 0;
  constexpr int Seeds = 6;
  for (unsigned seed = 0; seed < Seeds; ++seed) {
    const QString trace = recordAs("stale.cgtrace", checksumFor(architecture),
                                   plantFlags("debug", "livedebugvalues", seed));
    const std::vector<QJsonObject> changes =
        changesIn("value-planter", {trace, "--function", "mix", "--preserves", "value-planter"});
    if (changes.empty())
      continue;
    REQUIRE(changes.size() == 1);
    ++named;
    const QJsonValue variable =
        cglensJson({"show", trace, "--function", "mix", "--at", "end", "--view",
                    "variables"})["variables"][changes[0]["variable_id"].toInt()];
    for (const QJsonValue range : variable["ranges"].toArray())
      marked += range["wrong_since"] == changes[0]["step"] ? 1 : 0;
  }
  CHECK(named >= Seeds - 1); // Its new place may hold the same value.
  CHECK(marked > 0);
}

TEST_CASE("a fragment that lies outside its variable is wrong") {
  const std::vector<QJsonObject> changes = changesIn("", {input("flow/fragment-outside.mir")});
  REQUIRE(changes.size() == 1);
  CHECK(changes[0]["summary"] ==
        "A debug value describes bits 16 to 47 of `x`, which has only 32.");
}

TEST_CASE("flow calls no instruction of the examples wrong") {
  std::size_t checked = 0;
  std::size_t unproven = 0;
  for (const QString &path : examples({"*.ll", "*.mir", "*.c"})) {
    CAPTURE(path);
    requireNothingWrong(record(path), checked, unproven);
  }
  for (const char *flag : {"-O0", "-O2"})
    requireNothingWrong(record(input("exceptions.cpp"), {flag, "-g"}), checked, unproven);
  CHECK(checked > 10'000);
}

TEST_CASE("flow calls no instruction of real code wrong, and proves 99 in 100") {
  // The last has NEON, whose upper registers have fewer units than its lower.
  for (const auto &[library, function] : {std::pair{"stb_truetype", "stbtt_GetGlyphSDF"},
                                          {"stb_vorbis", "vorbis_decode_packet"},
                                          {"stb_image-aarch64", "stbi__create_png_image_raw"},
                                          {"stb_image-riscv64", "stbi__tga_load"},
                                          {"stb_image-cortex-a9", "stbi__convert_format16"}}) {
    const QString path = scratch("one.cgtrace");
    REQUIRE(cglens({"record", realCode(library), "--function", function, "--force", "-o", path})
                .status == 0);
    const std::shared_ptr<trace::Reader> trace = openTrace(path);
    const auto entry = std::ranges::find(trace->functions(), function,
                                         [](const auto &one) { return one.info.name; });
    const targets::ValueChanges changes(replay::Timeline(trace, entry->id));
    std::size_t unproven = 0;
    for (const analysis::flow::Change &change : changes.all) {
      CAPTURE(library, change.step, change.summary);
      REQUIRE((change.variable || change.verdict != analysis::flow::Verdict::Wrong));
      unproven += change.variable ? 0 : 1;
    }
    CHECK(changes.checked > 10'000);
    CHECK(unproven * 100 < changes.checked);
  }
}

TEST_CASE("flow says that a trace of format 1 must be recorded again") {
  checkRefused({"flow", input("format-1.cgtrace")}, {"record its input again"});
}

} // namespace cglens::test
