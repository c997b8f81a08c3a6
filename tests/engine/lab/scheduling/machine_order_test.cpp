// Orders of machine code that are forced on LLVM, and the CPU's latencies for a DAG.
#include "engine/lab/scheduling/attempt.h"
#include "engine/lab/scheduling/baseline.h"
#include "tests/support/tools.h"

#include <QJsonDocument>

#include <random>

namespace cglens::test {

namespace {

/// The largest region of that pass.
lab::Subject largestRegionOf(const std::shared_ptr<const replay::Timeline> &timeline,
                             std::string_view pass) {
  replay::StepIndex best = 0;
  std::size_t most = 0;
  for (replay::StepIndex index = 0; index < timeline->size(); ++index)
    if (const auto *closed = (*timeline)[index].as<trace::event::SchedRegion>();
        closed != nullptr && timeline->pass(index).name == pass && closed->order.size() > most) {
      best = index;
      most = closed->order.size();
    }
  REQUIRE(most > 1);
  return {timeline, best};
}

trace::ForcedOrder shuffled(const lab::Subject &subject, std::mt19937 &random) {
  lab::Attempt attempt(subject, {}, random() % 2 == 0);
  while (!attempt.board().isComplete()) {
    std::vector<trace::UnitNumber> open;
    for (trace::UnitNumber unit; unit < attempt.problem().size(); ++unit)
      if (attempt.board().mayPick(unit))
        open.push_back(unit);
    REQUIRE(!open.empty());
    attempt.pick(open[random() % open.size()], trace::Reason::ByHand);
  }
  return attempt.forcedOrder({});
}

/// Those of the order that are printed, as they come in the assembly.
std::vector<trace::InstructionId> printedOf(const trace::ForcedOrder &order,
                                            const replay::Timeline &run) {
  std::vector<trace::InstructionId> printed;
  const replay::State end = run.stateAfter(run.last());
  for (const trace::Assembly &line : run.function().assembly) {
    if (!end.has(line.instruction))
      continue;
    const std::vector<trace::InstructionId> &code = end[end.blockOf(line.instruction)].code;
    const auto first = std::ranges::find(code, line.instruction);
    const auto last = std::find_if(first + 1, code.end(), [&](trace::InstructionId id) {
      return !end[id].is(trace::Instruction::InsideBundle);
    });
    std::copy_if(first, last, std::back_inserter(printed), [&](trace::InstructionId id) {
      return std::ranges::count(order.instructions, id) > 0 && std::ranges::count(printed, id) == 0;
    });
  }
  return printed;
}

} // namespace

TEST_CASE("a forced order of machine code is the order of the assembly") {
  std::mt19937 random(12);
  const QString real = "stbi__zbuild_huffman";
  int unlikeLlvm = 0;
  for (const auto &[path, pass, function] : std::vector<std::tuple<QString, std::string, QString>>{
           {example("misched-hide-load-latency-cortex-a55.ll"), "machine-scheduler", {}},
           {example("misched-hoist-load-riscv.ll"), "machine-scheduler", {}},
           {example("misched-keep-order-ppc.ll"), "machine-scheduler", {}},
           {example("misched-vliw-hexagon.ll"), "machine-scheduler", {}},
           {example("spill-after-eviction-x86.ll"), "machine-scheduler", {}},
           {example("postmisched-hoist-load-ppc.ll"), "postmisched", {}},
           {example("postmisched-decoder-groups-systemz.ll"), "postmisched", {}},
           {example("post-ra-list-sched-cortex-a8.ll"), "post-RA-sched", {}},
           {gpuKernel(), "postmisched", {}},
           {gpuKernel(), "machine-scheduler", {}},
           {realCode("stb_image"), "machine-scheduler", real},
           {realCode("stb_image-aarch64"), "postmisched", real},
           {realCode("stb_image-riscv64"), "machine-scheduler", real}}) {
    INFO(path.toStdString() << ' ' << pass);
    const QString parent = scratch("parent.cgtrace");
    REQUIRE(cglens(QStringList{"record", path, "-o", parent} +
                   (function.isEmpty() ? QStringList() : QStringList{"--function", function}))
                .status == 0);
    const lab::Subject subject = largestRegionOf(timelines(openTrace(parent)).front(), pass);
    for (int round = 0; round < (function.isEmpty() ? 3 : 1); ++round) {
      const trace::ForcedOrder order = shuffled(subject, random);
      trace::Experiment experiment =
          lab::baselineFor({subject.timeline()->info().name}, order, pass);
      experiment.order = order;
      const auto forced = branch(parent, experiment);
      const std::vector<trace::InstructionId> printed = printedOf(order, *forced);
      std::vector<trace::InstructionId> wanted = order.instructions;
      std::erase_if(wanted,
                    [&](trace::InstructionId id) { return std::ranges::count(printed, id) == 0; });
      CHECK((printed == wanted && printed.size() > 1));
      unlikeLlvm += printed != printedOf(order, *subject.timeline()) ? 1 : 0;
    }
  }
  CHECK(unlikeLlvm > 15);
}

TEST_CASE("with the CPU's latencies, a DAG's units have those of llvm-mca") {
  const QString path = writeFile("slow.ll", R"(define float @f(ptr %p, float %a, float %b) {
  %sum = fadd float %a, %b
  %x = load volatile float, ptr %p
  %ratio = fdiv float %x, %sum
  %product = fmul float %ratio, %x
  ret float %product
})");
  const auto [triple, cpu, opcode, assembly] =
      GENERATE(table<QString, QString, std::string, QByteArray>({
          {"x86_64", "skylake", "VDIVSSrr", "vdivss %xmm0, %xmm1, %xmm0"},
          {"i686", "znver3", "VMULSSrr", "vmulss %xmm0, %xmm1, %xmm0"},
          {"riscv64", "sifive-u74", "FDIV_S", "fdiv.s fa0, fa1, fa2"},
          {"aarch64", "cortex-a55", "FDIVSrr", "fdiv s0, s1, s2"},
          {"amdgcn", "gfx1010", "V_RCP_F32_e64", "v_rcp_f32_e64 v0, v1"},
      }));
  INFO(triple.toStdString());
  const QStringList target{"-mtriple=" + triple, "-mcpu=" + cpu};
  const int expected =
      QJsonDocument::fromJson(
          run("llvm-mca-22", target + QStringList{"-json"}, assembly)
              .out)["CodeRegions"][0]["InstructionInfoView"]["InstructionList"][0]["Latency"]
          .toInt();
  REQUIRE(expected > 1);

  const lab::Subject subject(timelineOf(path, target), 0);
  CHECK(subject.cpuLatencySource() == trace::LatencySource::MachineModel);
  const std::vector<trace::Unit> units = subject.build({.cpuLatencies = true}).units;
  const auto slow = std::ranges::find_if(units, [&, name = opcode](const trace::Unit &unit) {
    return subject.origin().dag.find(unit.nodes.back())->opcode == name;
  });
  REQUIRE(slow != units.end());
  CHECK(std::cmp_equal(slow->latency, expected));
  for (const trace::Unit &unit : units)
    for (const trace::Dependence &edge : unit.preds)
      if (edge.unit == slow->number && edge.kind == trace::DependenceKind::Data)
        CHECK(std::cmp_equal(edge.latency, expected));
}

} // namespace cglens::test
