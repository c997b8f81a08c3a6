// The workbench's edits, with LLVM's verifier on for the rest of the run.
#include "engine/analysis/cfg/flow_graph.h"
#include "engine/analysis/workbench/workbench.h"
#include "engine/replay/cursor.h"
#include "engine/replay/navigation.h"
#include "tests/support/tools.h"

#include <random>

namespace cglens::test {

namespace {

using trace::Utility;

constexpr auto Code = R"(define i32 @f(ptr %p, ptr %q, i32 %n, i1 %c) {
entry:
  %slot = alloca i32
  store i32 %n, ptr %p
  store i32 1, ptr %slot
  %again = load i32, ptr %p
  store i32 2, ptr %q
  %unsure = load i32, ptr %p
  %sum = add i32 %again, %unsure
  br i1 %c, label %side, label %join
side:
  %single = phi i32 [ %sum, %entry ]
  br label %tail
tail:
  %twice = mul i32 %single, 2
  br label %join
dead:
  br label %join
join:
  %result = phi i32 [ %sum, %entry ], [ %twice, %tail ], [ 0, %dead ]
  %unused = phi i32 [ 1, %entry ], [ 2, %tail ], [ 3, %dead ]
  ret i32 %result
})";

/// One edit of `Code` as it enters the back end.
class Bench {
public:
  Bench(Utility utility, const QString &subject, const QStringList &sources = {},
        const std::string &replacement = {}) {
    const QString parent =
        recordAs("parent.cgtrace", writeFile("bench.ll", Code), {"-mtriple=x86_64"});
    const replay::Cursor input(timelines(openTrace(parent)).at(0));
    trace::WorkbenchEdit order{.utility = utility, .replacement = replacement};
    for (const trace::BlockId block : input.state().presentBlocks()) {
      const QString name = QString::fromStdString(input.names().block(block));
      order.block = name == subject ? block : order.block;
      if (sources.contains(name))
        order.sources.push_back(block);
      for (const trace::InstructionId id : input.state()[block].code)
        order.instruction = input.names().text(id).starts_with(subject.toStdString() + " =")
                                ? id
                                : order.instruction;
    }
    const auto run = branch(parent, {"f", {order}});
    cursor_.emplace(run, replay::findStep(*run, "bench.edit"));
  }

  QString refusal() const {
    return QString::fromStdString(cursor_.value().step().as<trace::event::WorkbenchUse>()->refusal);
  }
  const replay::Timeline &timeline() const { return cursor_.value().timeline(); }
  QString code() const {
    const replay::Cursor &cursor = cursor_.value();
    std::string text;
    for (const trace::BlockId block : cursor.state().presentBlocks()) {
      text += cursor.names().block(block) + ": ";
      for (const trace::InstructionId id : cursor.state()[block].code)
        text += cursor.names().text(id) + "; ";
    }
    return QString::fromStdString(text);
  }

private:
  std::optional<replay::Cursor> cursor_;
};

trace::WorkbenchEdit randomOrder(const replay::State &state, std::mt19937 &random) {
  const auto any = [&](const auto &list) { return list[random() % list.size()]; };
  const bool machine = state.level == trace::Level::Machine;
  trace::WorkbenchEdit order{.utility = static_cast<Utility>(random() % (machine ? 2 : 10)),
                             .block = any(state.presentBlocks()),
                             .replacement = any(std::vector<std::string>{
                                 "0", "poison", "xor", "fadd", "%0", "%n", "@missing"})};
  if (const auto &code = state[order.block].code; !code.empty())
    order.instruction = any(code);
  const analysis::FlowGraph flow(state);
  if (const auto predecessors = flow.predecessors(order.block); !predecessors.empty())
    order.sources = {any(predecessors)};
  return order;
}

} // namespace

TEST_CASE("each utility of the workbench makes its edit") {
  CHECK(Bench(Utility::SplitBlock, "%sum")
            .code()
            .contains("br label %entry.split; entry.split: %sum = "));
  CHECK(Bench(Utility::SplitEdge, "join", {"entry"})
            .code()
            .contains("entry.join_crit_edge: br label %join;"));
  CHECK(Bench(Utility::SplitPredecessors, "join", {"entry", "tail"})
            .code()
            .contains("join.split: %result.ph = phi"));
  CHECK(Bench(Utility::MergeIntoPredecessor, "tail").code().contains("%entry ]; %twice = mul"));
  CHECK(Bench(Utility::RemoveSuccessor, "join", {"entry"})
            .code()
            .contains("%result = phi i32 [ %twice, %tail ], [ 0, %dead ];") !=
        Bench(Utility::RemoveSuccessor, "join", {"entry"})
            .code()
            .contains("%result = phi i32 [ 0, %dead ], [ %twice, %tail ];"));
  CHECK(!Bench(Utility::DeleteDeadBlock, "dead").code().contains("dead"));
  CHECK(Bench(Utility::FoldPhis, "side").code().contains("mul i32 %sum, 2"));
  CHECK(!Bench(Utility::DeleteDeadPhis, "join").code().contains("%unused"));
  CHECK(Bench(Utility::ReplaceInstruction, "%unsure", {}, "41")
            .code()
            .contains("add i32 %again, 41"));
  CHECK(Bench(Utility::ReplaceInstruction, "%sum", {}, "xor").code().contains("%sum = xor"));
  CHECK(Bench(Utility::ForwardLoad, "%again").code().contains("add i32 %n, %unsure"));
}

TEST_CASE("the workbench gives the cause of a refusal") {
  CHECK(Bench(Utility::SplitBlock, "%unused").refusal().contains("PHI"));
  CHECK(Bench(Utility::MergeIntoPredecessor, "side").refusal().contains("another successor"));
  CHECK(Bench(Utility::RemoveSuccessor, "join", {"tail"}).refusal().contains("only successor"));
  CHECK(Bench(Utility::DeleteDeadBlock, "side").refusal().contains("not dead"));
  CHECK(Bench(Utility::FoldPhis, "join").refusal().contains("3 entries"));
  CHECK(Bench(Utility::ReplaceInstruction, "%again", {}, "%twice")
            .refusal()
            .contains("does not dominate"));
  CHECK(Bench(Utility::ReplaceInstruction, "%again", {}, "%p").refusal().contains("has type ptr"));
}

TEST_CASE("forwarding a load shows the scan, and what stops it") {
  using Verdict = trace::event::LoadScan::Verdict;
  const auto verdictsOf = [](const Bench &bench) {
    std::vector<Verdict> verdicts;
    for (const trace::Step &step : bench.timeline().function().steps)
      if (const auto *scan = step.as<trace::event::LoadScan>())
        verdicts.push_back(scan->verdict);
    return verdicts;
  };
  CHECK(verdictsOf(Bench(Utility::ForwardLoad, "%again")) ==
        std::vector{Verdict::Passed, Verdict::Provides});
  const Bench stopped(Utility::ForwardLoad, "%unsure");
  CHECK(verdictsOf(stopped) == std::vector{Verdict::MayWrite});
  CHECK(stopped.refusal().contains("a store may write"));
}

TEST_CASE("random edits at random boundaries pass LLVM's verifier, and compile to the end") {
  std::mt19937 random(qEnvironmentVariableIntValue("CGLENS_SEED"));
  std::array<int, 2> made{};
  QStringList paths = examples({"ir-*.ll", "critical-*.ll", "inserter-*.ll", "llsc-*.ll",
                                "taildup-*.ll", "dbg-range-*.c", "mir-*.mir"});
  for (const QString &path : paths << input("exceptions.cpp") << writeFile("bench.ll", Code)) {
    const QString parent = recordAs("parent.cgtrace", path);
    for (int round = 0; round < 4; ++round) {
      auto run = timelines(openTrace(parent)).at(0);
      const auto boundary = analysis::boundaryAt(*run, round == 0 ? 0 : random() % run->size());
      if (!boundary.obstacle.empty())
        continue;
      trace::Experiment experiment{run->info().name};
      for (int edit = 0; edit < 12; ++edit)
        experiment = analysis::withEdit(experiment, boundary,
                                        randomOrder(run->stateAfter(boundary.step), random));
      experiment.stopsAfterEdits = false;
      INFO(path.toStdString() << " after " << run->pass(boundary.step).spelling());
      const auto edited = branch(parent, experiment);
      int closed = 0;
      for (const trace::Step &step : edited->function().steps)
        if (const auto *edit = step.as<trace::event::WorkbenchUse>()) {
          ++closed;
          made[boundary.onMachineCode ? 1 : 0] += edit->refusal.empty() ? 1 : 0;
        }
      CHECK(closed == 12);
    }
  }
  CHECK(made[0] > 50);
  CHECK(made[1] > 50);
}

} // namespace cglens::test
