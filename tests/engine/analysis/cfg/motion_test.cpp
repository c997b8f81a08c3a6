// The numbers behind layout and motion. The expected ones are those of each input's SHOWS line.
#include "tests/support/tools.h"

#include "engine/analysis/cfg/flow_graph.h"

#include <QJsonDocument>

namespace cglens::test {
namespace {

namespace event = trace::event;

QJsonArray stepsOf(const QString &file, const QString &function, const QString &pass,
                   const QString &kind) {
  QJsonArray steps;
  for (const QJsonValue step : cglensJson({"steps", input("motion/" + file), "--function", function,
                                           "--kind", kind})["steps"]
                                   .toArray())
    if (step["pass"] == pass)
      steps << step;
  REQUIRE(!steps.isEmpty());
  return steps;
}

QString wordsOf(const QJsonArray &steps) {
  QStringList words = column(steps, "summary");
  for (const QJsonValue step : steps)
    words << column(step["details"], "value");
  return words.join(' ');
}

} // namespace

TEST_CASE("sinking, hoisting and placement give their frequencies") {
  CHECK(wordsOf(stepsOf("sink-x86.ll", "sink", "machine-sink", "code.edit"))
            .contains("bb.1 to run 0.1 times in a call, against 1 for bb.0"));
  CHECK(wordsOf(stepsOf("hoist-riscv.ll", "hoist", "early-machinelicm", "code.edit"))
            .contains("bb.0 to run once in a call, against 20 for bb.1"));
  CHECK(wordsOf(stepsOf("placement-x86.ll", "place", "block-placement", "block.move"))
            .contains("follows bb.0 by an edge of ×0.9, against ×0.1 for bb.0 → bb.1"));
}

TEST_CASE("if-conversion gives its cycles against the threshold") {
  CHECK(wordsOf(stepsOf("early-if-aarch64.ll", "cheap", "early-ifcvt", "remark"))
            .contains("staying under the threshold of 7 cycles"));
  const QJsonValue taken =
      stepsOf("predicate-arm.ll", "short", "if-converter", "motion.predicate").at(0);
  const QJsonValue refused =
      stepsOf("predicate-arm.ll", "long", "if-converter", "motion.predicate").at(0);
  CHECK((taken["accepted"].toBool() && !refused["accepted"].toBool()));
  CHECK(taken["arms"][0]["cycles"].toInt() <= taken["threshold"].toInt());
  CHECK(refused["arms"][0]["cycles"].toInt() > refused["threshold"].toInt());
  CHECK(refused["threshold"].toInt() > 0);
  CHECK(
      std::ranges::any_of(stepsOf("predicate-arm.ll", "either", "if-converter", "motion.predicate"),
                          [](const QJsonValue &step) {
                            return step["arms"].toArray().size() == 2 && step["accepted"].toBool();
                          }));
}

TEST_CASE("the machine combiner's cycles are those of the CPU's model") {
  const QByteArray model =
      run("llvm-mca-22", {"-mtriple=aarch64", "-mcpu=cortex-a57", "-json"}, "fadd d0, d0, d1\n")
          .out;
  const int latency =
      QJsonDocument::fromJson(
          model)["CodeRegions"][0]["InstructionInfoView"]["InstructionList"][0]["Latency"]
          .toInt();
  const QJsonValue chain =
      stepsOf("combine-aarch64.ll", "chain", "machine-combiner", "motion.combine").last();
  CHECK(chain["kept"].toBool());
  CHECK(chain["before"]["depth"].toInt() == 2 * latency);
  CHECK(chain["after"]["depth"].toInt() == latency);
  const QJsonValue fused =
      stepsOf("combine-aarch64.ll", "fuse", "machine-combiner", "motion.combine").at(0);
  CHECK((fused["kept"].toBool() && column(fused["made"]) == QStringList{"MADDWrrr"}));
}

TEST_CASE("on real code, the combiner's cycles lead to its verdicts, and the save point dominates "
          "what needs it") {
  const QString library = GENERATE("stb_image", "stb_image-aarch64");
  std::size_t weighed = 0;
  std::size_t unknown = 0;
  std::size_t wrapped = 0;
  for (const auto &timeline :
       timelines(record(realCode(library), {"-O2", "-stop-after=shrink-wrap"})))
    for (replay::StepIndex index = 0; index < timeline->size(); ++index)
      if (const auto *combine = (*timeline)[index].as<event::MotionCombine>()) {
        ++weighed;
        unknown += combine->ground == event::MotionCombine::Ground::Unknown ? 1 : 0;
        CHECK(combine->kept == static_cast<bool>((*timeline)[index].code));
      } else if (const auto *wrap = (*timeline)[index].as<event::MotionWrap>();
                 wrap != nullptr && !wrap->savePoints.empty()) {
        ++wrapped;
        const replay::State state = timeline->stateAfter(index);
        const analysis::FlowGraph flow(state);
        INFO(timeline->info().name);
        CHECK(!wrap->needs.empty());
        for (const event::FrameNeed &need : wrap->needs)
          CHECK(flow.dominates(wrap->savePoints.front(), need.block));
      }
  INFO(fmt::format("{} weighed, {} unknown, {} wrapped", weighed, unknown, wrapped));
  CHECK(unknown * 100 < weighed);
  CHECK(wrapped > 3);
}

TEST_CASE("the outliner's sums come to the saving in its remark") {
  const QJsonValue step =
      stepsOf("outlined.ll", "first", "machine-outliner", "motion.outline").at(0);
  CHECK(step["callee"].toString() == "OUTLINED_FUNCTION_0");
  CHECK(column(step["candidates"]) == QStringList{"first", "second"});
  CHECK(step["benefit"].toInt() ==
        step["sequence_bytes"].toInt() - step["call_bytes"].toInt() - step["frame_bytes"].toInt());
  CHECK(wordsOf(stepsOf("outlined.ll", "OUTLINED_FUNCTION_0", "machine-outliner", "remark"))
            .contains(QString("Saved %1 bytes by outlining %2 instructions")
                          .arg(step["benefit"].toInt())
                          .arg(step["length"].toInt())));
}

TEST_CASE("shrink-wrapping names the blocks that force its points") {
  const QJsonValue wrapped =
      stepsOf("wrap-aarch64.ll", "wrapped", "shrink-wrap", "motion.wrap").at(0);
  CHECK(column(wrapped["save_points"]) == column(wrapped["needs"], "block"));
  CHECK(column(wrapped["needs"], "need") == QStringList{"call"});
  const QJsonValue left =
      stepsOf("wrap-aarch64.ll", "unwrapped", "shrink-wrap", "motion.wrap").at(0);
  CHECK(left["needs"].toArray().size() == 2);
  CHECK(left["summary"].toString().contains("no other block dominates them all"));
}

} // namespace cglens::test
